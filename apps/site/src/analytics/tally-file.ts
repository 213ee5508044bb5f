import type { Period } from '@roomlog/contracts';
import { migration, type Database, type Schema, type Statement } from '@roomlog/sqlite';
import { STRETCH, tallyIn, TallyWriter, type Tally, type TallyRow } from './tally.js';

/** Rows below this many bytes are merged, once a stretch has several. One above it is never written again. */
const SMALL = 256 * 1024;
const SEVERAL = 8;
const MOST_MERGED = 1000;
/** Bytes, unless one stretch has more. */
const ONE_READ = 1024 * 1024;
/** A row takes as long to read as this many bytes more. */
const ROW_COST = 2000;

const first = migration('Tally1798992000000', [
  `CREATE TABLE "checkpoint" ("partition" integer PRIMARY KEY NOT NULL, "number" integer NOT NULL, "hash" text NOT NULL)`,
  `CREATE TABLE "tally" ("hotelId" text NOT NULL, "stretch" integer NOT NULL, "bytes" integer NOT NULL,
    "rooms" text NOT NULL, "marks" blob NOT NULL)`,
  `CREATE INDEX "tally_by_stretch" ON "tally" ("hotelId", "stretch", "bytes")`,
]);

export const TALLY_SCHEMA: Schema = { entities: [], migrations: [first] };

export function insertionOf(writer: TallyWriter): Statement {
  const { rooms, marks } = writer.row();
  return {
    sql: 'INSERT INTO tally VALUES (?, ?, ?, ?, ?)',
    parameters: [writer.hotelId, writer.stretch, marks.length, rooms, marks],
  };
}

interface Stretch {
  readonly hotelId: string;
  readonly stretch: number;
}

/** A read costs as much as adding up thousands of marks, so each takes as many stretches as it can. */
async function readsFor(file: Database, hotelIds: readonly string[], { start, end }: Period): Promise<Stretch[][]> {
  const sizes = await file.read<Stretch & { bytes: number }>(
    `SELECT hotelId, stretch, sum(bytes + ${ROW_COST}) AS bytes FROM tally
     WHERE hotelId IN (SELECT value FROM json_each(?)) AND stretch BETWEEN ? AND ? GROUP BY hotelId, stretch`,
    [JSON.stringify(hotelIds), Math.floor(start / STRETCH), Math.floor((end - 1) / STRETCH)],
  );
  const reads: Stretch[][] = [];
  let taken = Infinity;
  for (const { bytes, ...stretch } of sizes) {
    if ((taken += bytes) > ONE_READ) {
      reads.push([]);
      taken = bytes;
    }
    reads.at(-1)?.push(stretch);
  }
  return reads;
}

/** Each stretch is read in one go, so a merge cannot come between its rows. */
export async function* talliesOf(
  file: Database,
  hotelIds: readonly string[],
  period: Period,
): AsyncGenerator<[first: number, Tally]> {
  const reads = await readsFor(file, hotelIds, period);
  const readNext = (): Promise<(TallyRow & { stretch: number })[]> | undefined =>
    reads.length > 0
      ? file.read(
          `SELECT stretch, rooms, marks FROM json_each(?) CROSS JOIN tally
           ON hotelId = value ->> 'hotelId' AND stretch = value ->> 'stretch'`,
          [JSON.stringify(reads.shift())],
        )
      : undefined;
  for (let coming = readNext(); coming;) {
    const rows = await coming;
    // SQLite reads on another core meanwhile.
    coming = readNext();
    coming?.catch(() => {});
    for (const row of rows) yield [row.stretch * STRETCH, tallyIn(row)];
  }
}

export async function mergeSmallRows(file: Database): Promise<void> {
  const crowded = await file.read<{ hotelId: string; stretch: number }>(
    `SELECT hotelId, stretch FROM tally WHERE bytes < ${SMALL} GROUP BY hotelId, stretch HAVING count(*) >= ${SEVERAL}`,
  );
  for (const { hotelId, stretch } of crowded) await merge(file, hotelId, stretch);
}

async function merge(file: Database, hotelId: string, stretch: number): Promise<void> {
  const sql = `SELECT rowid, rooms, marks FROM tally WHERE hotelId = ? AND stretch = ? AND bytes < ${SMALL} LIMIT ${MOST_MERGED}`;
  for (let rows; (rows = await file.read<TallyRow & { rowid: number }>(sql, [hotelId, stretch])).length >= SEVERAL;) {
    const writer = new TallyWriter(hotelId, stretch);
    let bytes = 0;
    const merged = rows.filter(({ marks }, index) => (bytes += marks.length) < 4 * SMALL || index < 2);
    for (const row of merged) writer.take(tallyIn(row));
    const parameters = [JSON.stringify(merged.map(({ rowid }) => rowid))];
    await file.writeOrHold(
      { sql: 'DELETE FROM tally WHERE rowid IN (SELECT value FROM json_each(?))', parameters },
      insertionOf(writer),
    );
  }
}
