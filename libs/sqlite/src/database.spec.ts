import { join } from 'node:path';
import { inspect } from 'node:util';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { expect, test } from 'vitest';
import { Database, type DatabaseOptions } from './database.js';
import { migration } from './migration.js';
import { NewerSchemaError } from './schema.js';
import { driftOf } from './testing/drift.js';
import { closedAfterTest, scratchFolder } from './testing/scratch.js';

@Entity('note')
class Note {
  @PrimaryColumn('integer') id!: number;
  @Column('text') text!: string;
}

const first = migration('Notes1700000000000', [
  'CREATE TABLE "note" ("id" integer PRIMARY KEY NOT NULL, "text" text NOT NULL)',
]);
const second = migration('Tags1700000000001', [`ALTER TABLE "note" ADD "tag" text NOT NULL DEFAULT 'none'`]);

const aFile = () => join(scratchFolder(), 'notes.sqlite');
const open = async (file = aFile(), migrations = [first], options: DatabaseOptions = {}) =>
  closedAfterTest(await Database.open(file, { entities: [Note], migrations }, options));
const add = (database: Database, id: number, text = 'note') => database.insert(Note, [{ id, text }], 'ABORT');
const idsIn = async (database: Database) => (await database.entities.find(Note)).map(({ id }) => id);

test('concurrent transactions each happen whole or not at all', async () => {
  const database = await open();
  const numbers = Array.from({ length: 30 }, (_, index) => index * 2);
  const fails = (id: number) => id % 3 === 0;

  const results = await Promise.allSettled(
    numbers.map((id) => database.write(add(database, id), add(database, fails(id) ? id : id + 1))),
  );

  expect(results.map(({ status }) => status === 'rejected')).toEqual(numbers.map(fails));
  expect(await idsIn(database)).toEqual(numbers.flatMap((id) => (fails(id) ? [] : [id, id + 1])));
});

test('an error does not carry the data', async () => {
  const database = await open();

  const error = await database.write(add(database, 1, 'Heron'), add(database, 1, 'Heron')).catch((e: unknown) => e);

  expect(inspect(error, { depth: null })).toContain('UNIQUE');
  expect(inspect(error, { depth: null })).not.toContain('Heron');
});

test.each([`'); DROP TABLE note; --`, '"会議" \\ 🏨\n', '007', '{"a": 1}', 'null'])(
  'keeps the text %j',
  async (text) => {
    const database = await open();

    await database.write(add(database, 1, text));

    expect(await database.entities.find(Note)).toEqual([{ id: 1, text }]);
  },
);

test('closing waits for writes, and a newer Roomlog migrates the rows', async () => {
  const file = aFile();
  const old = await open(file);
  await Promise.all([old.write(add(old, 1), add(old, 2)), old.close()]);

  const upgraded = await open(file, [first, second]);

  expect(await upgraded.read('SELECT tag FROM note')).toEqual([{ tag: 'none' }, { tag: 'none' }]);
});

test.each([false, true])('refuses a file from a newer Roomlog (read only: %s)', async (readOnly) => {
  const file = aFile();
  await (await open(file, [first, second])).close();

  await expect(open(file, [first], { readOnly })).rejects.toThrow(NewerSchemaError);
});

test('a reader beside the writer sees its commits, and cannot write', async () => {
  const file = aFile();
  const writer = await open(file);
  const reader = await open(file, [first], { readOnly: true });

  await writer.write(add(writer, 1));

  expect(await idsIn(reader)).toEqual([1]);
  await expect(reader.write(add(reader, 2))).rejects.toThrow('reading only');
  await expect(writer.read('DELETE FROM note')).rejects.toThrow('READONLY');
});

test('a migration that departs from its entity is noticed', async () => {
  expect(await driftOf({ entities: [Note], migrations: [first] })).toEqual([]);
  expect(await driftOf({ entities: [Note], migrations: [first, second] })).not.toEqual([]);
});

test('a statement that could not be prepared fails all its callers, and works once it can be', async () => {
  const database = await open();
  const read = () => database.read('SELECT count(*) AS count FROM later');

  expect((await Promise.allSettled([read(), read()])).map(({ status }) => status)).toEqual(['rejected', 'rejected']);
  await database.write({ sql: 'CREATE TABLE later (id integer)', parameters: [] });

  expect(await read()).toEqual([{ count: 0 }]);
});

test('reads get their own answers, though there are more kinds than stay prepared, and the file is closing', async () => {
  const database = await Database.open(aFile(), { entities: [Note], migrations: [first] });
  const numbers = Array.from({ length: 900 }, (_, index) => index);

  const reads = numbers.map((number) => database.read(`SELECT ? + ${number % 300} AS sum`, [number]));
  await database.close();

  expect(await Promise.all(reads)).toEqual(numbers.map((number) => [{ sum: number + (number % 300) }]));
  await expect(database.read('SELECT 1')).rejects.toThrow('is closed');
});
