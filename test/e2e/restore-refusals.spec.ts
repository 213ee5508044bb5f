import { existsSync } from 'node:fs';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { checkArchive, restore } from '@roomlog/backup';
import { openEmbeddedLog, restorationOf, type Log } from '@roomlog/log';
import { lockFolder } from '@roomlog/sqlite';
import { describe, expect, test } from 'vitest';
import { inOwnProcess } from '../../apps/cli/src/backup/daily-backups.js';
import { restoreInto } from '../../apps/cli/src/backup/restore-into.js';
import { connectKafka, openLog, type LogFlags } from '../../apps/cli/src/log-flags.js';
import { behaving } from '../../libs/log/src/embedded/testing/scratch-log.js';
import { brokers, uniquePrefix } from '../kafka/shared-broker.js';
import { roomlog } from '../system/roomlog-process.js';
import { scratchFolder } from '../system/scratch-folder.js';

const FROZEN = join(import.meta.dirname, '../../libs/backup/src/testing/format-1.roomlog');
const DAILY_PROCESS = join(import.meta.dirname, '../../dist/apps/cli/daily-backup-process.js');

const inFolder = (): LogFlags => ({ data: scratchFolder(), prefix: '' });
const onKafka = (): LogFlags => ({ ...inFolder(), brokers, prefix: uniquePrefix(), fsync: false });

/** Every decision of the archive is then in the log, so only the notice tells that the restore did not end. */
async function interruptRestore(log: Log): Promise<void> {
  const append: Log['append'] = (topic, ...rest) =>
    topic === 'vault' ? Promise.reject(new Error('power cut')) : log.append(topic, ...rest);
  const restoring = restore(await checkArchive(FROZEN), behaving(log, { append }));
  await expect(restoring.finally(() => log.close())).rejects.toThrow('power cut');
}

describe('on the embedded log', () => {
  test('a damaged archive is refused before anything is made', async () => {
    const { data } = inFolder();
    await writeFile(join(data, 'a'), (await readFile(FROZEN)).subarray(0, -1));
    await expect(restoreInto({ data: join(data, 'new'), prefix: '' }, join(data, 'a'))).rejects.toThrow('cut short');
    expect(await readdir(data)).toEqual(['a']);
  });

  test('a folder in use is refused, an empty log is replaced, and one that is not empty stays', async () => {
    const flags = inFolder();
    await (await openLog(flags, { create: true })).close();
    const lock = await lockFolder(flags.data);
    await expect(restoreInto(flags, FROZEN)).rejects.toThrow('another Roomlog is using the data folder');
    await lock.close();

    await restoreInto(flags, FROZEN);

    const before = await readFile(join(flags.data, 'log.sqlite'));
    await expect(restoreInto(flags, FROZEN)).rejects.toThrow('log.sqlite is not empty');
    expect(before.equals(await readFile(join(flags.data, 'log.sqlite')))).toBe(true);
  });

  test.each(['log.sqlite', 'log.sqlite-wal'])('what is left in %s stays', async (name) => {
    const flags = inFolder();
    await writeFile(join(flags.data, name), 'what the disk made of it');
    await expect(restoreInto(flags, FROZEN)).rejects.toThrow(`${name} is not empty`);
    expect(await readFile(join(flags.data, name), 'utf8')).toBe('what the disk made of it');
  });

  test('nothing starts after an interrupted restore, until it is run again', async () => {
    const flags = inFolder();
    await interruptRestore(await openEmbeddedLog({ file: join(flags.data, 'log.sqlite.restoring'), partitions: 2 }));

    await expect(openLog(flags, { create: true })).rejects.toThrow(/has not finished.*run it again/);

    await restoreInto(flags, FROZEN);
    const log = await openLog(flags, { create: true });
    expect(await restorationOf(log).finally(() => log.close())).toMatchObject({ whole: true });
    expect(await readdir(flags.data)).toEqual(['lock', 'log.sqlite']);
  });
});

describe.skipIf(!brokers)('on Kafka', () => {
  test('topics with other partitions, or with any record, are refused', async () => {
    const [wide, used] = [onKafka(), onKafka()];
    await (await connectKafka({ ...wide, partitions: 1 }, { create: true })).close();
    const log = await connectKafka({ ...used, partitions: 2 }, { create: true });
    await log.append('commands', 1, [{ key: 'a', value: '{}' }]).finally(() => log.close());

    await expect(restoreInto(wide, FROZEN)).rejects.toThrow(/1 partitions, not 2.* Restore under another --prefix/);
    await expect(restoreInto(used, FROZEN)).rejects.toThrow('topics are not empty');
  });

  test('nothing runs on what an interrupted restore left', async () => {
    const flags = onKafka();
    await interruptRestore(await connectKafka({ ...flags, partitions: 2 }, { create: true }));

    const saying = /has not finished.*restore again under another --prefix/;
    for (const create of [true, false]) await expect(openLog(flags, { create })).rejects.toThrow(saying);
    await expect(restoreInto(flags, FROZEN)).rejects.toThrow(saying);
  });
});

test('the built command restores, backs up and refuses, and a daily backup has a process of its own', async () => {
  const data = scratchFolder();
  const [file, folder] = [join(data, 'a.roomlog'), join(data, 'backups')];
  const daily = (job: object) =>
    inOwnProcess({ data, folder, keep: 1, day: '2031-05-06', ...job }, new AbortController().signal, DAILY_PROCESS);

  const restored = await roomlog(['restore', FROZEN, '--data', data]);
  const [backedUp, refused, made, failed] = await Promise.all([
    roomlog(['backup', file, '--data', data]),
    roomlog(['restore', import.meta.filename, '--data', data]),
    daily({}),
    daily({ data: folder }),
  ]);

  expect(restored).toMatchObject({ code: 0, stderr: '', stdout: expect.stringMatching(/^Restored 25 decisions/) });
  expect(backedUp).toMatchObject({ code: 0, stderr: '', stdout: expect.stringContaining(`${file}: 27 decisions`) });
  expect(refused).toEqual({
    code: 1,
    stdout: '',
    stderr: `roomlog: ${import.meta.filename} is not a Roomlog backup\n`,
  });
  expect(made.made).toMatch(/daily-2031-05-06-\w+\.roomlog$/);
  expect(existsSync(made.made!)).toBe(true);
  expect(failed).toEqual({ failure: expect.stringMatching(/^there is no log at/) });
});
