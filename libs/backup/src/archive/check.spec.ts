import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { sha256 } from '@roomlog/log';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../sqlite/src/testing/scratch.js';
import { BackupError } from '../backup-error.js';
import { checkArchive } from './check.js';

const FROZEN = join(import.meta.dirname, '../testing/format-1.roomlog');
const bytes = await readFile(FROZEN);
const text = gunzipSync(bytes).toString();

async function refusalOf(content: Buffer | string, file = join(scratchFolder(), 'a')): Promise<string> {
  await writeFile(file, content);
  const error = await checkArchive(file).catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(BackupError);
  return (error as Error).message.replace(file, 'FILE');
}

const edited = (from: string | RegExp, to: string) => gzipSync(text.replace(from, to));

/** As someone would who knew the format. */
function resummed(from: string | RegExp, to: string): Buffer {
  const changed = text.replace(from, to);
  const checksum = sha256(changed.slice(0, changed.lastIndexOf('trailer 0 ')));
  return gzipSync(changed.replace(/"checksum":"[\w-]+"/, `"checksum":"${checksum}"`));
}

test('an archive of format 1 stays readable, however it is compressed', async () => {
  const file = join(scratchFolder(), 'a');
  await writeFile(file, Buffer.concat([text.slice(0, 5), text.slice(5)].map((part) => gzipSync(part))));
  const archive = await checkArchive(FROZEN);
  expect(archive).toMatchObject({ partitions: 2, decisions: 25 });
  expect(await checkArchive(file)).toEqual({ ...archive, file });
});

test.each<[string, Buffer | string, string | RegExp]>([
  ['an empty file', '', 'FILE is not a Roomlog backup'],
  ['a database', 'SQLite format 3\0', 'FILE is not a Roomlog backup'],
  ['another short gzip', gzipSync('hello'), 'FILE is not a Roomlog backup'],
  ['another long gzip', gzipSync('hello'.repeat(99)), 'FILE is not a Roomlog backup'],
  ['a newer format', gzipSync('roomlog backup 2\nanything'), 'FILE has format 2, which needs a newer Roomlog'],
  ['half an archive', bytes.subarray(0, bytes.length >> 1), 'FILE is damaged: it is cut short'],
  ['one without its trailer', edited(/trailer 0 .*/s, ''), 'FILE is damaged: it is cut short'],
  ['two in one file', Buffer.concat([bytes, bytes]), 'FILE is damaged: it goes on after its end'],
  ['an altered value', edited('Board meeting', 'Bored meeting'), 'FILE is damaged: its checksum is wrong'],
  ['a wrong length', edited('Board meeting', 'Meeting'), 'FILE is damaged: a record cannot be read'],
  ['an altered decision', resummed('"RoomBooked"', '"RoomCooked"'), /damaged: decision \d+ of partition . was altered/],
  ['a dropped decision', resummed(/^decision 0 .*\n.*\n/m, ''), /decision 1 of partition 0 is missing or out of place/],
  ['a wrong head', resummed('"number":6', '"number":7'), 'its decisions do not end where it says'],
  ['a value of no decision', resummed('"0-1-0"\n', '"0-1-99"\n'), 'it holds a stray value'],
  ['a dropped value', resummed(/^value .*\n.*\n/m, ''), /damaged: the value \S+ is missing/],
  ['a newer value', resummed('{"v":1,"personal"', '{"v":2,"personal"'), /needs a newer Roomlog: the value/],
])('%s is refused', async (_, content, saying) => {
  expect(await refusalOf(content)).toMatch(saying);
});

test('a flipped bit or a lost end is refused in one line, wherever it is', async () => {
  const file = join(scratchFolder(), 'a');
  // An odd step, so that it meets every bit of a byte.
  for (let at = 100; at < bytes.length; at += 2 * (bytes.length >> 6) + 1) {
    const flipped = Buffer.from(bytes);
    flipped[at]! ^= 1 << (at % 8);
    expect(await refusalOf(flipped, file)).toMatch(/^FILE [^\n]+$/);
    expect(await refusalOf(bytes.subarray(0, at), file)).toBe('FILE is damaged: it is cut short');
  }
});

test('a folder or a missing file is refused', async () => {
  const folder = scratchFolder();
  await expect(checkArchive(folder)).rejects.toThrow(`${folder} is not a Roomlog backup`);
  await expect(checkArchive(join(folder, 'a'))).rejects.toThrow(`there is no file ${folder}/a`);
});
