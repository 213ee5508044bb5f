import { Injectable } from '@nestjs/common';
import type { Booking, Decision, Scope, Series } from '@roomlog/contracts';
import { firstOf, originOf } from '@roomlog/domain';
import { Batcher } from '@roomlog/log';
import { DirectoryView } from '../directory/directory-view.js';
import { decisionIn, decisionKey, type DecisionRow } from '../replica/entities.js';
import { Positions } from '../replica/positions.js';
import { Replica } from '../replica/replica.js';
import { Store } from '../replica/store.js';
import { notFound } from '../requests/refusals.js';
import { fromRow, type BookingRow, type SeriesRow } from './entities.js';
import { inSeries } from './selection.js';

export interface WholeSeries {
  readonly series: Series;
  /** In start order. */
  readonly occurrences: Booking[];
  readonly zone: string;
}

/** What an id names: a booking, or a series with the occurrence that stands for it. */
export interface Named {
  readonly id: string;
  readonly booking: Booking;
  /** Also for an occurrence, if others are meant with it. */
  readonly whole?: WholeSeries;
}

@Injectable()
export class BookingQueries {
  /** One connection serves only a few thousand small reads a second. */
  readonly #byId = new Batcher<string, Booking | undefined>(async (ids) => {
    const found = new Map((await this.withIds(ids)).map((booking) => [booking.id, booking]));
    return ids.map((id) => found.get(id));
  });

  constructor(
    private readonly store: Store,
    private readonly replica: Replica,
    private readonly positions: Positions,
    private readonly directory: DirectoryView,
  ) {}

  /** A confirmation number may be typed in either case. */
  async get(typed: string, scope: Scope = 'this'): Promise<Named> {
    const id = typed.toUpperCase();
    const origin = originOf(id);
    let named = await this.#find(id);
    // An occurrence can be newer than the decision that its id names.
    if (
      !named &&
      origin &&
      (id.includes('-') || origin.number > (this.replica.numbers[origin.partition] ?? Infinity))
    ) {
      await this.positions.catchUp(origin.partition);
    }
    named ??= await this.#find(id);
    if (!named) throw notFound('booking', typed);
    const { seriesId } = named.booking;
    return named.whole || !seriesId || scope === 'this' ? named : { ...named, whole: await this.series(seriesId) };
  }

  async #find(id: string): Promise<Named | undefined> {
    const booking = await this.#byId.add(id);
    if (booking) return { id, booking };
    const whole = await this.series(id);
    const first = whole && firstOf(whole.occurrences);
    return first && { id, booking: first, whole };
  }

  async withIds(ids: readonly string[]): Promise<Booking[]> {
    const sql = 'SELECT * FROM booking WHERE id IN (SELECT value FROM json_each(?))';
    return (await this.store.read<BookingRow>(sql, [JSON.stringify(ids)])).map(fromRow);
  }

  async series(id: string): Promise<WholeSeries | undefined> {
    const [row] = await this.store.read<SeriesRow>('SELECT series FROM series WHERE id = ?', [id]);
    if (!row) return undefined;
    const [where, ...parameters] = inSeries(id);
    const rows = await this.store.read<BookingRow>(`SELECT * FROM booking WHERE ${where} ORDER BY +start`, parameters);
    const series = JSON.parse(row.series) as Series;
    return { series, occurrences: rows.map(fromRow), zone: this.directory.zoneOf(series.hotelId) };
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
      `SELECT record FROM decision WHERE key IN (
         SELECT ? WHERE ? = 0
         UNION ALL SELECT * FROM (SELECT decision FROM bookingChange WHERE bookingId = ? AND version > ? ORDER BY version LIMIT ?)
       ) ORDER BY key`,
      [origin && decisionKey(origin.partition, origin.number), afterVersion, id, afterVersion, limit],
    );
    return rows.map(decisionIn);
  }
}
