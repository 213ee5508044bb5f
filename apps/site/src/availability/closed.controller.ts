import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { closedTime, closedTimesQuery, pageOf } from '@roomlog/contracts';
import type { ClosedTime, ClosedTimesQuery, Page } from '@roomlog/contracts';
import { DAY, wallTimeOf } from '@roomlog/domain';
import { Access, TheCall, type Call } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { Gives } from '../http/openapi.js';
import { invalid } from '../http/problem.js';
import { formatPeriod, parseTime } from '../time/hotel-time.js';
import { closedSpansOf } from './closed-spans.js';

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
      const zone = this.directory.zoneOf(room.hotelId);
      const [start, end] = [parseTime(query.from, zone, 'from'), parseTime(query.to, zone, 'to')];
      const length = wallTimeOf(end, zone) - wallTimeOf(start, zone);
      if (length <= 0 || length > LONGEST_DAYS * DAY) {
        throw invalid({ field: 'to', message: `must be after "from", by ${LONGEST_DAYS} days at most` });
      }
      for (const span of closedSpansOf(this.directory.ruleBook, roomId, { start, end }))
        items.push({ roomId, ...formatPeriod(span, zone), name: span.name });
    }
    return { items, next: null };
  }
}
