import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { closedTime, closedTimesQuery, pageOf } from '@roomlog/contracts';
import type { ClosedTime, ClosedTimesQuery, Page } from '@roomlog/contracts';
import { DAY, instantNear, wallTimeOf } from '@roomlog/domain';
import { Access, TheCall, type Call } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { Gives } from '../http/openapi.js';
import { invalid } from '../http/problem.js';
import { formatPeriod, parseTime } from '../time/hotel-time.js';

const LONGEST_DAYS = 100;

@ApiTags('Availability')
@Controller('availability/closed')
export class ClosedController {
  constructor(
    private readonly directory: DirectoryView,
    private readonly lookup: Lookup,
  ) {}

  @Get()
  @Access('view')
  @Gives('The closures of some rooms, and their time outside opening hours, cut to a period', pageOf(closedTime))
  async listClosedTimes(
    @TheCall() { caller }: Call,
    @Query({ schema: closedTimesQuery }) query: ClosedTimesQuery,
  ): Promise<Page<ClosedTime>> {
    const items: ClosedTime[] = [];
    for (const roomId of new Set(query.roomIds.split(','))) {
      const room = await this.lookup.room(roomId, caller, 'view');
      const { timetable, zone } = this.directory.rulesOf(room);
      const from = wallTimeOf(parseTime(query.from, zone, 'from'), zone);
      const to = wallTimeOf(parseTime(query.to, zone, 'to'), zone);
      if (to <= from || to - from > LONGEST_DAYS * DAY) {
        throw invalid({ field: 'to', message: `must be after "from", by ${LONGEST_DAYS} days at most` });
      }
      // A hall is closed with any of its sections. All of them have their hotel's closures, which are given once.
      const closures = new Map(
        [roomId, ...(room.sections ?? [])]
          .flatMap((id) => this.directory.ruleBook.rulesIn(id).timetable.closuresWithin(from, to))
          .map((span) => [JSON.stringify(span), span]),
      );
      for (const { name, ...span } of [...closures.values(), ...timetable.gapsWithin(from, to)]) {
        const [start, end] = [instantNear(Math.max(span.start, from), zone), instantNear(Math.min(span.end, to), zone)];
        items.push({ roomId, ...formatPeriod({ start, end }, zone), name });
      }
    }
    return { items, next: null };
  }
}
