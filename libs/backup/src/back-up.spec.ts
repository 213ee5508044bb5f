import { randomBytes } from 'node:crypto';
import { readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { ERASURE_MARKER, type DecisionBody, type Subscription, type Visit } from '@roomlog/contracts';
import { bookingId } from '@roomlog/domain';
import { CHAIN_START, seal, type Log, type Topic } from '@roomlog/log';
import { describe, expect, test } from 'vitest';
import { behaving } from '../../log/src/embedded/testing/scratch-log.js';
import { backUp, type LogOpener } from './back-up.js';
import { restore } from './restore.js';
import { accepting, FIRST, History, HOME, SECOND } from './testing/history.js';

const KEYS = `${HOME}-1-1`;
const textOf = async (file: string) => gunzipSync(await readFile(file)).toString();
const archivesIn = async ({ folder }: History) => (await readdir(folder)).filter((name) => name.includes('.roomlog'));

/** Has something happen just before the backup first reads a partition. */
function meanwhile(open: () => Promise<Log>, at: [Topic, number], happen: () => Promise<unknown>): LogOpener {
  let happened: Promise<unknown> | undefined;
  return async () => {
    const log = await open();
    return behaving(log, {
      async *read(topic, partition, from, signal) {
        if (topic === at[0] && partition === at[1]) await (happened ??= happen());
        yield* log.read(topic, partition, from, signal);
      },
    });
  };
}

describe('the cut', () => {
  const sentBy = (partition: number, decision: number): Partial<DecisionBody> => ({
    message: { from: { partition, decision }, to: HOME, body: { type: 'Reply', decision: 1 } },
  });
  const only = (partition: number, number: number) => [0, 1, 2].map((each) => (each === partition ? number : 0));
  const posted = (partition: number, number: number) => {
    const bookmark = { through: only(partition, number), clock: 0, reminded: 0 };
    return accepting({ type: 'NotificationsPosted', site: 'a', bookmark, notifications: [] });
  };
  const subscribed = (partition: number, number: number) =>
    accepting({ type: 'Subscribed', subscription: { after: only(partition, number) } as Subscription });
  const printed = (partition: number, number: number) => {
    const printing = { hotelId: 'berlin', date: '2031-05-06', through: only(partition, number), by: 'ann', at: 0 };
    return accepting({ type: 'SheetPrinted', printing });
  };
  const visited = (partition: number, number: number) =>
    accepting({ type: 'VisitorListed', visit: { bookingId: bookingId(partition, number) } as Visit });

  test.each([
    ['a message', sentBy],
    ['a bookmark', posted],
    ['a subscription', subscribed],
    ['a printing', printed],
    ['a visit', visited],
  ])('grows to hold what %s follows from, and its causes, and no more', async (_, following) => {
    const history = await History.opened();
    const live = () => Promise.resolve(behaving(history.log, { close: () => Promise.resolve() }));
    const open = meanwhile(live, ['events', HOME], async () => {
      await history.store(FIRST, 'The first cause');
      const cause = await history.decide(SECOND, sentBy(FIRST, 1));
      await history.decide(HOME, following(SECOND, cause));
      await history.store(FIRST, 'Later');
      await history.decide(SECOND);
    });

    const { ends, file } = await backUp(open, history.newFile());

    expect([FIRST, SECOND, HOME].map((partition) => ends[partition]?.number)).toEqual([1, 1, 2]);
    expect(await textOf(file)).toContain('The first cause');
    expect(await textOf(file)).not.toContain('Later');
  });

  test('does not wait for a decision that was never made', async () => {
    const history = await History.opened();
    await history.decide(HOME, sentBy(FIRST, 1_000_000));
    await history.decide(HOME, sentBy(99, 1));
    expect(await backUp(history.open, history.newFile())).toMatchObject({ decisions: 3 });
  });
});

describe('an archive holds no trace of', () => {
  test.each(['overwritten', 'not compacted', 'not marked'] as const)('an erased value that is %s', async (how) => {
    const history = await History.opened();
    await history.store(FIRST, 'Otto Other');
    await history.erase(FIRST, await history.store(FIRST, 'Ida Wrenfield'), how);
    await history.log.append('vault', FIRST, [{ key: `${FIRST}-1-99`, value: '{"v":1,"personal":{"title":"Stray"}}' }]);

    const text = await textOf((await backUp(history.open, history.newFile())).file);

    expect(text).toContain('Otto Other');
    expect(text).toContain(`"${FIRST}-1-2"\n${ERASURE_MARKER}\n`);
    expect(text).not.toMatch(/Wrenfield|Stray/);
  });

  test('values that are erased while it is written, one of them already copied', async () => {
    const history = await History.opened();
    const copied = await history.store(FIRST, 'Ida Wrenfield');
    // Enough to have reached the file.
    for (let n = 0; n < 12; n++) await history.store(FIRST, randomBytes(100_000).toString('hex'));
    const coming = await history.store(SECOND, 'Ivo Wrenfield');
    const open = meanwhile(history.open, ['vault', SECOND], async () => {
      await history.erase(FIRST, copied, 'overwritten');
      await history.erase(SECOND, coming, 'overwritten');
    });

    const { file, decisions } = await backUp(open, history.newFile());

    expect(decisions).toBe(17);
    expect((await textOf(file)).includes('Wrenfield')).toBe(false);
  });
});

describe('a backup', () => {
  test('is one file, which only its owner can read', async () => {
    const history = await History.opened();
    const { file } = await backUp(history.open, join(history.folder, 'a.roomlog'));
    expect(await archivesIn(history)).toEqual(['a.roomlog']);
    expect((await stat(file)).mode & 0o777).toBe(0o600);
  });

  test('overwrites no file, even one that appears while it runs', async () => {
    const history = await History.opened();
    const file = join(history.folder, 'a.roomlog');
    const open = meanwhile(history.open, ['events', HOME], () => writeFile(file, 'precious'));

    await expect(backUp(open, file)).rejects.toThrow(`${file} exists already`);
    await expect(backUp(history.open, file)).rejects.toThrow(`${file} exists already`);

    expect(await readFile(file, 'utf8')).toBe('precious');
    expect(await archivesIn(history)).toEqual(['a.roomlog']);
  });

  const outOfPlace = seal({ rules: 1, at: 0, epoch: 1, offset: 0, ...accepting() } as DecisionBody, {
    ...CHAIN_START,
    number: 5,
  });
  const withValue = async (history: History, value: string) => {
    await history.log.append('vault', FIRST, [{ key: 'some-id', value }]);
    await history.decide(FIRST, { value: 'some-id' });
  };
  test.each<[string, (history: History) => Promise<unknown>]>([
    [
      `its keys, ${KEYS}, are missing from the vault`,
      ({ log }) => log.erase(HOME, [KEYS], 'garbage that took the place of the value'),
    ],
    ['decision 1 is missing', ({ log }) => log.append('events', FIRST, [{ key: 'a', value: outOfPlace.text }])],
    ['no decision erased the value some-id', (history) => withValue(history, ERASURE_MARKER)],
  ])('fails, and leaves nothing, where %s', async (saying, damage) => {
    const history = await History.opened();
    await damage(history);
    await expect(backUp(history.open, history.newFile())).rejects.toThrow(saying);
    expect(await archivesIn(history)).toEqual([]);
  });

  test('names the values that the vault has lost, and so does one of the log that it restores', async () => {
    const [history, copy] = [await History.opened(), await History.empty()];
    await withValue(history, '{"v":2,"other":1}');
    await history.decide(FIRST, { value: 'gone' });
    await history.decide(FIRST, { value: 'erased' });
    await history.erase(FIRST, 'erased', 'not marked');

    const archive = await backUp(history.open, history.newFile());
    await restore(archive, copy.log);

    expect(archive.lost).toEqual(['some-id', 'gone']);
    expect((await backUp(copy.open, copy.newFile())).lost).toEqual(archive.lost);
  });

  test('that is stopped leaves nothing', async () => {
    const history = await History.opened();
    const stop = new AbortController();
    const open = meanwhile(history.open, ['vault', HOME], () => Promise.resolve(stop.abort()));
    await expect(backUp(open, history.newFile(), stop.signal)).rejects.toThrow('aborted');
    expect(await archivesIn(history)).toEqual([]);
  });

  test('needs a folder, and a log that has been used', async () => {
    const history = await History.empty();
    await expect(backUp(history.open, join(history.folder, 'nowhere/a'))).rejects.toThrow(/^there is no folder/);
    await expect(backUp(history.open, history.newFile())).rejects.toThrow('there is nothing to back up');
  });
});
