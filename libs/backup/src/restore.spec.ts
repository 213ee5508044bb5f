import { copyFile } from 'node:fs/promises';
import { decision } from '@roomlog/contracts';
import { chainTip, restorationOf, type Log } from '@roomlog/log';
import { expect, test } from 'vitest';
import { behaving, recordsIn, scratchLog } from '../../log/src/embedded/testing/scratch-log.js';
import { backUp } from './back-up.js';
import { restore } from './restore.js';
import { FIRST, History, HOME, PARTITIONS, SECOND } from './testing/history.js';

const emptyLog = () => scratchLog(undefined, PARTITIONS);

async function backedUp() {
  const history = await History.opened();
  await history.store(FIRST, 'Zoë\n"Müller" 会議');
  await history.decide(FIRST, { epoch: 4 });
  return { history, archive: await backUp(history.open, history.newFile()) };
}

test('a restored log holds the records byte for byte, and each partition then opens an epoch', async () => {
  const { history, archive } = await backedUp();
  const log = await emptyLog();
  expect(await restorationOf(history.log)).toBeUndefined();

  const logId = await restore(archive, log);

  expect(await restorationOf(log)).toEqual({ logId, whole: true });
  for (const [partition, epoch] of [
    [HOME, 2],
    [FIRST, 5],
    [SECOND, 1],
  ] as const) {
    const records = (await recordsIn(log, 'events', partition)).slice(partition === HOME ? 1 : 0);
    const last = decision.parse(JSON.parse(records.pop()!.value));
    const events = partition === HOME ? [{ type: 'LogRestored', logId, keys: `${HOME}-1-1` }] : [];
    expect(records).toEqual(await recordsIn(history.log, 'events', partition));
    expect(await recordsIn(log, 'vault', partition)).toEqual(await recordsIn(history.log, 'vault', partition));
    expect(last).toMatchObject({ epoch, offset: -1, opensEpoch: `restore-${logId}`, outcome: { events } });
    expect(await chainTip(log, partition)).toMatchObject({ hash: last.hash });
  }
});

test('large records are spread over appends that Kafka would take', async () => {
  const history = await History.opened();
  for (let n = 0; n < 8; n++) await history.store(FIRST, 'x'.repeat(250_000));
  const log = await emptyLog();
  const sizes: number[] = [];
  const append: Log['append'] = (topic, partition, records) => {
    sizes.push(records.reduce((sum, { value }) => sum + value.length, 0));
    return log.append(topic, partition, records);
  };

  await restore(await backUp(history.open, history.newFile()), behaving(log, { append }));

  expect(Math.max(...sizes)).toBeLessThan(900_000);
  expect(await recordsIn(log, 'vault', FIRST)).toHaveLength(8);
});

test('whichever append fails, the log is not whole', async () => {
  const { archive } = await backedUp();
  // After the notice: two of decisions, two of values, and three that open epochs.
  for (let failing = 2; failing <= 8; failing++) {
    const log = await emptyLog();
    let appends = 0;
    const append: Log['append'] = (...args) =>
      ++appends === failing ? Promise.reject(new Error('gone')) : log.append(...args);

    await expect(restore(archive, behaving(log, { append }))).rejects.toThrow('gone');

    expect(await restorationOf(log)).toMatchObject({ whole: false });
  }
});

test('appends that a retry stores twice do no harm', async () => {
  const { archive } = await backedUp();
  const log = await emptyLog();
  const append: Log['append'] = async (...args) => (await Promise.all([log.append(...args), log.append(...args)]))[1];

  const logId = await restore(archive, behaving(log, { append }));

  expect(await restorationOf(log)).toEqual({ logId, whole: true });
  expect(await chainTip(log, HOME)).toMatchObject({ number: 2 });
});

test('a restore that meets another writer, or an archive that has changed, never becomes whole', async () => {
  const { history, archive } = await backedUp();
  const target = await History.empty();
  let rival: Promise<unknown> | undefined;
  const append: Log['append'] = async (...args) => {
    await (rival ??= target.decide(SECOND));
    return target.log.append(...args);
  };
  await expect(restore(archive, behaving(target.log, { append }))).rejects.toThrow('something else wrote to the log');
  expect(await restorationOf(target.log)).toMatchObject({ whole: false });

  await history.decide(FIRST);
  await copyFile((await backUp(history.open, history.newFile())).file, archive.file);
  const log = await emptyLog();
  await expect(restore(archive, log)).rejects.toThrow('changed while it was being restored');
  expect(await restorationOf(log)).toMatchObject({ whole: false });
});

test('a log that is in use, or has other partitions, is refused', async () => {
  const { history, archive } = await backedUp();
  await expect(restore(archive, history.log)).rejects.toThrow('the log is not empty');
  await expect(restore(archive, await scratchLog(undefined, 2))).rejects.toThrow('the backup needs 3');
});

test('a notice of a newer format, or an altered one, stops its reader', async () => {
  for (const [value, saying] of [
    ['{"v":2,"restores":"a"}', 'a newer Roomlog restored this log'],
    ['{"v":1,"restores":"a","ends', 'restore was altered'],
  ] as const) {
    const log = await emptyLog();
    await log.append('events', HOME, [{ key: 'directory', value }]);
    await expect(restorationOf(log)).rejects.toThrow(saying);
  }
});
