import { Injectable } from '@nestjs/common';
import type { Period, Visit } from '@roomlog/contracts';
import { USUAL_LENGTH } from '../bookings/entities.js';
import { withoutNulls } from '../directory/entities.js';
import { Positions } from '../replica/positions.js';
import { Store } from '../replica/store.js';
import { notFound } from '../requests/refusals.js';
import { QueuedVisits } from '../roll-call/queued-visits.js';
import type { VisitRow } from './entities.js';

const LISTED = 'IN (SELECT value FROM json_each(?))';

/** The visits as this site knows them, which includes the steps in its queue. */
@Injectable()
export class VisitQueries {
  constructor(
    private readonly store: Store,
    private readonly positions: Positions,
    private readonly queued: QueuedVisits,
  ) {}

  /** It may have been listed at another site a moment ago. */
  async get(id: string): Promise<Visit> {
    const find = async (): Promise<Visit | undefined> => (await this.withIds([id]))[0];
    const visit = (await find()) ?? (await this.positions.lookAgain(find));
    if (!visit) throw notFound('visit', id);
    return visit;
  }

  withIds(ids: readonly string[]): Promise<Visit[]> {
    return this.#select(`SELECT * FROM visit WHERE id ${LISTED}`, [JSON.stringify(ids)], ({ id }) => ids.includes(id));
  }

  forMeetings(bookingIds: readonly string[]): Promise<Visit[]> {
    const wanted = new Set<string | undefined>(bookingIds);
    const sql = `SELECT * FROM visit WHERE bookingId ${LISTED}`;
    return this.#select(sql, [JSON.stringify(bookingIds)], ({ bookingId }) => wanted.has(bookingId));
  }

  present(hotelId: string): Promise<Visit[]> {
    const sql = `SELECT * FROM visit WHERE hotelId = ? AND status = 'arrived'`;
    return this.#select(sql, [hotelId], (visit) => visit.hotelId === hotelId && visit.status === 'arrived');
  }

  /** By their meeting's time, if they have one. */
  during(hotelId: string, { start, end }: Period): Promise<Visit[]> {
    const meets = 'JOIN visit ON bookingId = booking.id WHERE booking.hotelId = ?1 AND booking."end" > ?2';
    return this.#select(
      `SELECT * FROM visit WHERE hotelId = ?1 AND "end" > ?2 AND start < ?3 AND bookingId IS NULL
       UNION SELECT visit.* FROM booking CROSS ${meets} AND booking.start >= ?2 - ${USUAL_LENGTH} AND booking.start < ?3
       UNION SELECT visit.* FROM booking INDEXED BY booking_long CROSS ${meets} AND booking.start < ?3
         AND booking."end" - booking.start > ${USUAL_LENGTH}`,
      [hotelId, start, end],
      (visit) => visit.hotelId === hotelId && visit.end > start && visit.start < end,
      true,
    );
  }

  /**
   * @param isWanted the same condition, for those that the queue has changed
   * @param isSettled no step in the queue can make a stored one unwanted
   */
  async #select(
    sql: string,
    parameters: unknown[],
    isWanted: (visit: Visit) => boolean,
    isSettled = false,
  ): Promise<Visit[]> {
    const steps = this.queued.steps();
    const rows = (await this.store.read<VisitRow>(sql, parameters)).map(withoutNulls);
    if (steps.length === 0) return rows;
    const ids = JSON.stringify(steps.map(({ request }) => request.visitId));
    const touched = await this.store.read<VisitRow>(`SELECT * FROM visit WHERE id ${LISTED}`, [ids]);
    const found = new Map(rows.map((visit) => [visit.id, visit]));
    for (const visit of this.queued.after(steps, touched.map(withoutNulls))) {
      if (isWanted(visit) || (isSettled && found.has(visit.id))) found.set(visit.id, visit);
      else found.delete(visit.id);
    }
    return [...found.values()];
  }
}
