import { join } from 'node:path';
import { expect, test } from 'vitest';
import { driftOf } from '../../../sqlite/src/testing/drift.js';
import { closedAfterTest, scratchFolder } from '../../../sqlite/src/testing/scratch.js';
import { LogSetupError } from '../log.js';
import { openEmbeddedLog } from './embedded-log.js';
import { EMBEDDED_SCHEMA } from './schema.js';
import { recordsIn, scratchLog } from './testing/scratch-log.js';

const numbered = (from: number, count: number) =>
  Array.from({ length: count }, (_, index) => ({ key: 'key', value: `会議 ${from + index}` }));

test('its migrations match its entities', async () => {
  expect(await driftOf(EMBEDDED_SCHEMA)).toEqual([]);
});

test('a restart keeps decisions and values, and starts commands afresh', async () => {
  const folder = scratchFolder();
  const before = await scratchLog(folder);
  for (const topic of ['commands', 'events', 'vault'] as const) await before.append(topic, 0, numbered(0, 2));
  await before.close();

  const after = await scratchLog(folder);

  expect(await recordsIn(after, 'events')).toEqual(numbered(0, 2));
  expect(await after.append('vault', 0, numbered(2, 1))).toBe(2);
  expect(await after.bounds('commands')).toEqual([{ first: 0, end: 0 }]);
  expect(after.commandSource).not.toBe(before.commandSource);
});

test('a reader crosses from the file to memory with nothing missed or repeated', async () => {
  const log = await scratchLog();
  for (let from = 0; from < 2000; from += 400) await log.append('events', 0, numbered(from, 400));

  expect(await recordsIn(log, 'events')).toEqual(numbered(0, 2000));
});

test('the partition count is fixed', async () => {
  const folder = scratchFolder();
  await (await scratchLog(folder, 3)).close();

  await expect(scratchLog(folder, 4)).rejects.toThrow('has 3 partitions, not 4');
});

test('a read-only view sees the log as it stood, and makes none', async () => {
  const folder = scratchFolder();
  const view = () => openEmbeddedLog({ file: join(folder, 'log.sqlite'), readOnly: true });
  await expect(view()).rejects.toThrow(LogSetupError);
  const log = await scratchLog(folder);
  await log.append('events', 0, numbered(0, 2));

  const reader = closedAfterTest(await view());
  await log.append('events', 0, numbered(2, 1));

  expect(await recordsIn(reader, 'events')).toEqual(numbered(0, 2));
  await expect(reader.append('events', 0, numbered(9, 1))).rejects.toThrow('reading only');
});
