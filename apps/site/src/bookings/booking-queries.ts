import { Injectable } from '@nestjs/common';
import type { Booking, Decision } from '@roomlog/contracts';
import { originOf } from '@roomlog/domain';
import { decisionIn, decisionKey, type DecisionRow } from '../replica/entities.js';
import { Positions } from '../replica/positions.js';
import { Replica } from '../replica/replica.js';
import { Store } from '../replica/store.js';
import { notFound } from '../requests/refusals.js';
import { fromRow, type BookingRow } from './entities.js';

@Injectable()
export class BookingQueries {
  constructor(
    private readonly store: Store,
    private readonly replica: Replica,
    private readonly positions: Positions,
  ) {}

  /** A confirmation number may be typed in either case. */
  async get(typed: string): Promise<Booking> {
    const id = typed.toUpperCase();
    const origin = originOf(id);
    if (origin && origin.number > (this.replica.numbers[origin.partition] ?? Infinity)) {
      await this.positions.catchUp(origin.partition);
    }
    const [row] = await this.store.read<BookingRow>('SELECT * FROM booking WHERE id = ?', [id]);
    if (!row) throw notFound('booking', typed);
    return fromRow(row);
  }

  /** Which of these bookings are private today. */
  async privateAmong(ids: readonly string[]): Promise<Set<string>> {
    const sql = 'SELECT id FROM booking WHERE private AND id IN (SELECT value FROM json_each(?))';
    const rows = await this.store.read<{ id: string }>(sql, [JSON.stringify(ids)]);
    return new Set(rows.map(({ id }) => id));
  }

  /** The decisions that gave a booking the versions after one, oldest first. */
  async decisionsOn(id: string, afterVersion: number, limit: number): Promise<Decision[]> {
    const origin = originOf(id);
    const rows = await this.store.read<DecisionRow>(
      `SELECT record FROM (
         SELECT 1 AS version, ? AS decision UNION ALL SELECT version, decision FROM bookingChange WHERE bookingId = ?
       ) step JOIN decision ON key = step.decision WHERE version > ? ORDER BY version LIMIT ?`,
      [origin && decisionKey(origin.partition, origin.number), id, afterVersion, limit],
    );
    return rows.map(decisionIn);
  }
}
