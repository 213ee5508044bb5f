import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { contest, hotelPageQuery, pageOf } from '@roomlog/contracts';
import type { Booking, Contest, HotelPageQuery, Page } from '@roomlog/contracts';
import { checkClaim, originOf } from '@roomlog/domain';
import { Access, TheCall, type Call } from '../access/access.js';
import { Diaries } from '../availability/diaries.js';
import { BookingViews } from '../bookings/booking-views.js';
import { fromRow, UNUSUAL, type BookingRow } from '../bookings/entities.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { Gives } from '../http/openapi.js';
import { compareStarts, pageByStart } from '../http/paging.js';
import { decisionKey } from '../replica/entities.js';
import { Store } from '../replica/store.js';
import { Explanations } from '../requests/explanations.js';
import { formatPeriod, formatTime } from '../time/hotel-time.js';
import { rivalsAmong, type Rivals } from './contests.js';

/** The decision that made a request. Its key gives the order of asking. */
function askedIn({ id }: Booking): number {
  const { partition = 0, number = 0 } = originOf(id) ?? {};
  return decisionKey(partition, number);
}

/** One long request can chain a year of others together. The rest come up as these are decided. */
const SIDE_BY_SIDE = 100;

const firstAsked = ({ requests }: Rivals): Booking[] =>
  requests.toSorted((a, b) => askedIn(a) - askedIn(b)).slice(0, SIDE_BY_SIDE);

@ApiTags('Bookings')
@Controller('approvals')
export class ApprovalsController {
  constructor(
    private readonly lookup: Lookup,
    private readonly store: Store,
    private readonly directory: DirectoryView,
    private readonly diaries: Diaries,
    private readonly views: BookingViews,
    private readonly explanations: Explanations,
  ) {}

  @Get()
  @Access('manage')
  @Gives(
    "A hotel's requests that await approval, the earliest first, with those that compete together",
    pageOf(contest),
  )
  async listApprovals(
    @TheCall() { caller }: Call,
    @Query({ schema: hotelPageQuery }) query: HotelPageQuery,
  ): Promise<Page<Contest>> {
    const { timeZone } = await this.lookup.hotel(query.hotelId, caller, 'manage');
    await this.lookup.filters(query, caller);
    const { items, next } = pageByStart(await this.#rivals(query), query, (rivals) => rivals);
    const listed = items.flatMap(firstAsked);
    const [values, times] = await Promise.all([this.views.valuesOf(listed), this.#timesOf(listed)]);
    const asking = { ...caller.askingAt(query.hotelId), advancing: true };
    const house = this.diaries.house();
    const contests = items.map((rivals) => ({
      roomId: rivals.rules.roomId,
      ...formatPeriod(rivals, timeZone),
      requests: firstAsked(rivals).map((old) => {
        const { breach } = checkClaim(house, old, { ...asking, old });
        return {
          ...this.views.viewOf(old, values, caller),
          askedAt: formatTime(times.get(askedIn(old)) ?? 0, timeZone),
          obstacle: breach && this.explanations.blockedDate({ start: old.start, end: old.end, breach }, old.roomId),
        };
      }),
    }));
    return { items: contests, next };
  }

  async #rivals({ hotelId, roomId }: HotelPageQuery): Promise<Rivals[]> {
    const sql = `SELECT * FROM booking WHERE ${UNUSUAL} AND status = 'requested' AND hotelId = ?`;
    const requests = (await this.store.read<BookingRow>(sql, [hotelId])).map(fromRow);
    const asked = new Set(requests.map((request) => request.roomId));
    return this.directory
      .rooms(hotelId)
      .filter(({ id }) => asked.has(id) && (roomId ?? id) === id)
      .flatMap((room) =>
        rivalsAmong(
          requests.filter((request) => request.roomId === room.id),
          this.directory.rulesOf(room),
        ),
      )
      .toSorted(compareStarts);
  }

  async #timesOf(requests: readonly Booking[]): Promise<Map<number, number>> {
    const rows = await this.store.read<{ key: number; at: number }>(
      `SELECT key, record ->> 'at' AS at FROM decision WHERE key IN (SELECT value FROM json_each(?))`,
      [JSON.stringify(requests.map(askedIn))],
    );
    return new Map(rows.map(({ key, at }) => [key, at]));
  }
}
