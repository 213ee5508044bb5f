import { hash } from 'node:crypto';
import { join } from 'node:path';
import { Database, type Schema, type Statement } from '@roomlog/sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { driftOf } from '../../../libs/sqlite/src/testing/drift.js';
import { scratchFolder } from '../../../test/system/scratch-folder.js';
import { REPLICA_SCHEMA } from './schema.js';
import { adding, INDEX_SCHEMA } from './search/index-file.js';

/** A file that was filled under the first few migrations, opened under all. */
async function upgraded(schema: Schema, migrations: number, ...rows: string[]): Promise<Database> {
  const file = join(scratchFolder(), 'file.sqlite');
  const earlier = await Database.open(file, { entities: [], migrations: schema.migrations.slice(0, migrations) });
  await earlier.write(...rows.map((sql): Statement => ({ sql, parameters: [] })));
  await earlier.close();
  const database = await Database.open(file, schema);
  onTestFinished(() => database.close());
  return database;
}

const booking = {
  id: 'A000001',
  roomId: 'alder',
  hotelId: 'berlin',
  start: 60_000,
  end: 120_000,
  status: 'confirmed',
  version: 1,
  private: true,
  bookedBy: 'ann',
  values: { title: 'first', customer: 'first' },
} as const;

test("the replica's tables match its entities", async () => {
  expect(await driftOf(REPLICA_SCHEMA)).toEqual([]);
});

/** Of each version's tables and indexes. Add a line with each new version, and never change one. */
const FINGERPRINTS: Record<number, string> = { 2: 'd04deb123e0a06fa', 3: 'b20a78ab3624100e', 4: 'df9bc0c914f3e4a5' };

test("the replica's version rises with any change to its tables", async () => {
  await using replica = await Database.open(join(scratchFolder(), 'replica.sqlite'), REPLICA_SCHEMA);
  const parts = await replica.read<{ sql: string | null }>('SELECT sql FROM sqlite_schema ORDER BY name');

  const fingerprint = hash('sha256', parts.map(({ sql }) => sql?.replaceAll(/\s+/g, ' ')).join()).slice(0, 16);

  expect(fingerprint, 'raise VERSION in schema.ts').toBe(FINGERPRINTS[REPLICA_SCHEMA.version ?? 0]);
});

test('a search index from before notes starts again from nothing, and then finds them', async () => {
  const index = await upgraded(
    INDEX_SCHEMA,
    1,
    `INSERT INTO checkpoint VALUES (0, 1, 'hash')`,
    `INSERT INTO entry VALUES (1, 'A000001', 'alder', 'berlin', 60000, 120000, 'confirmed', 1, 'ann', 'first')`,
    `INSERT INTO words (rowid, title) VALUES (1, 'review')`,
  );

  const noted = { ...booking, values: { ...booking.values, note: 'first' } };
  await index.write(...adding([noted], new Map([['first', { title: 'Review', note: 'Tea' }]])));

  expect(await index.read('SELECT * FROM checkpoint')).toEqual([]);
  for (const match of ['title:review', 'note:tea']) {
    expect(
      await index.read('SELECT id FROM words LEFT JOIN entry ON key = words.rowid WHERE words MATCH ?', [match]),
    ).toEqual([{ id: booking.id }]);
  }
});
