import { Injectable } from '@nestjs/common';
import { wholeIdOf } from '@roomlog/domain';
import { Store } from '../replica/store.js';
import { Sources } from '../sources/sources.js';
import type { Wish } from './file-rows.js';
import { skipped, type Verdict } from './verdict.js';

/** A wish, with what it is known by. */
export interface Keyed {
  readonly wish: Wish;
  readonly key: string;
  /** The key of the first row that says the same, if this is a copy. */
  readonly copyOf?: string;
  readonly roomId: string | undefined;
}

export type Keys = Pick<Keyed, 'key' | 'copyOf'>;

const placesIn = (table: string): string =>
  `SELECT wanted.key AS at, ${table}.id FROM json_each(?1) AS wanted
   CROSS JOIN ${table} ON roomId = wanted.value ->> 0 AND start = wanted.value ->> 1`;

/** Knows the rows that were booked before: by an earlier import, or here, before they were exported. */
@Injectable()
export class Precedents {
  constructor(
    private readonly sources: Sources,
    private readonly store: Store,
  ) {}

  /**
   * Gives the keys of one file's rows. A row is known by what it says: not by its UID, as files repeat, omit and renew those,
   * and not by the room that was found for it, as that can change. Identical rows are numbered.
   */
  keysAt(hotelId: string): (wish: Wish) => Keys {
    const copies = new Map<string, number>();
    return ({ place: { room, area, id }, sitting: { start, end, title } }) => {
      const key = this.sources.keyOf('import', hotelId, area, room, id, start, end, title);
      const earlier = copies.get(key) ?? 0;
      copies.set(key, earlier + 1);
      return earlier === 0 ? { key } : { key: this.sources.keyOf('import', key, earlier), copyOf: key };
    };
  }

  /** `find` reads only what is in the file: a commit for each batch of rows would slow the import. */
  upToDate(): Promise<void> {
    return this.store.committed();
  }

  /** By key. */
  async find(rows: readonly Keyed[]): Promise<Map<string, Verdict>> {
    const [exported, imported] = await Promise.all([
      this.#exported(rows.filter(({ wish, roomId }) => roomId && wish.sitting.roomlog?.['booking-id'])),
      this.sources.findInFile(rows.map(({ key }) => key)),
    ]);
    for (const { key, bookingId } of imported)
      exported.set(key, skipped('already-imported', 'It was imported before.', bookingId ?? undefined));
    return exported;
  }

  /** Another log gives out the same ids, so the booking must also have that room and that start, or once have had them. */
  async #exported(rows: readonly Keyed[]): Promise<Map<string, Verdict>> {
    const verdicts = new Map<string, Verdict>();
    if (rows.length === 0) return verdicts;
    const found = await this.store.database.read<{ at: number; id: string }>(
      `${placesIn('booking')} UNION ALL ${placesIn('formerPlace')}`,
      [JSON.stringify(rows.map(({ roomId, wish }) => [roomId, wish.sitting.start]))],
    );
    for (const { at, id } of found) {
      const { key, wish } = rows[at] as Keyed;
      if ([id, wholeIdOf(id)].includes(wish.sitting.roomlog?.['booking-id'] ?? ''))
        verdicts.set(key, skipped('already-booked', 'It is an export of a booking here.', id));
    }
    return verdicts;
  }
}
