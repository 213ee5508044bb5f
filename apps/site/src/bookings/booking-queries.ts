import { Injectable } from '@nestjs/common';
import type { Booking, Decision, Gathering, Period, Scope, Series } from '@roomlog/contracts';
import { firstOf, originOf } from '@roomlog/domain';
import { Batcher } from '@roomlog/log';
import { DirectoryView } from '../directory/directory-view.js';
import { Problem } from '../http/problem.js';
import { decisionIn, decisionKey, type DecisionRow } from '../replica/entities.js';
import { Positions } from '../replica/positions.js';
import { Store } from '../replica/store.js';
import { notFound, problemOf } from '../requests/refusals.js';
import { fromRow, USUAL_LENGTH, type BookingRow, type GatheringRow, type SeriesRow } from './entities.js';
import { inSeries } from './selection.js';

export interface WholeSeries {
  readonly series: Series;
  /** In start order. */
  readonly occurrences: Booking[];
  readonly zone: string;
}

export interface WholeGathering {
  readonly gathering: Gathering;
  /** In start order. */
  readonly parts: Booking[];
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
    private readonly positions: Positions,
    private readonly directory: DirectoryView,
  ) {}

  /** A confirmation number may be typed in either case. */
  async find(typed: string): Promise<Named | WholeGathering | undefined> {
    const id = typed.toUpperCase();
    const found = await this.#findHere(id);
    const origin = originOf(id);
    if (found || !origin) return found;
    // It can be newer than the decision that its id names: that may have been pending, or have made only its series.
    return this.positions.lookAgain(() => this.#findHere(id), origin.partition);
  }

  async get(typed: string, scope: Scope = 'this'): Promise<Named> {
    const named = await this.find(typed);
    if (!named) throw notFound('booking', typed);
    if ('gathering' in named) throw problemOf({ reason: 'names-an-event' });
    const { seriesId } = named.booking;
    return named.whole || !seriesId || scope === 'this' ? named : { ...named, whole: await this.series(seriesId) };
  }

  async getEvent(typed: string): Promise<WholeGathering> {
    const found = await this.find(typed);
    if (found && 'gathering' in found) return found;
    throw new Problem(404, 'event-not-found', `There is no event "${typed}".`);
  }

  async #findHere(id: string): Promise<Named | WholeGathering | undefined> {
    const booking = await this.#byId.add(id);
    if (booking) return { id, booking };
    const whole = await this.series(id);
    const first = whole && firstOf(whole.occurrences);
    return first ? { id, booking: first, whole } : this.gathering(id);
  }

  async withIds(ids: readonly string[]): Promise<Booking[]> {
    return (await this.store.readByIds<BookingRow>('booking', ids)).map(fromRow);
  }

  /** Those that are confirmed or held for any of a period, in start order. */
  async meetingsAt(hotelId: string, { start, end }: Period): Promise<Booking[]> {
    const meets = `hotelId = ?1 AND status IN ('confirmed', 'held') AND "end" > ?2 AND start < ?3`;
    const rows = await this.store.read<BookingRow>(
      `SELECT * FROM booking INDEXED BY booking_by_hotel WHERE ${meets} AND start >= ?2 - ${USUAL_LENGTH}
       UNION SELECT * FROM booking INDEXED BY booking_long WHERE ${meets} AND "end" - "start" > ${USUAL_LENGTH}
       ORDER BY start, id`,
      [hotelId, start, end],
    );
    return rows.map(fromRow);
  }

  async series(id: string): Promise<WholeSeries | undefined> {
    const [row] = await this.store.read<SeriesRow>('SELECT series FROM series WHERE id = ?', [id]);
    if (!row) return undefined;
    const series = JSON.parse(row.series) as Series;
    return { series, occurrences: await this.#numberedUnder(id), zone: this.directory.zoneOf(series.hotelId) };
  }

  async gathering(id: string): Promise<WholeGathering | undefined> {
    const [gathering] = await this.store.read<GatheringRow>('SELECT * FROM gathering WHERE id = ?', [id]);
    return gathering && { gathering, parts: await this.#numberedUnder(id) };
  }

  async #numberedUnder(id: string): Promise<Booking[]> {
    const [where, ...parameters] = inSeries(id);
    const sql = `SELECT * FROM booking WHERE ${where} ORDER BY +start, length(id), id`;
    return (await this.store.read<BookingRow>(sql, parameters)).map(fromRow);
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
