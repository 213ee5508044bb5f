import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { behaving, scratchLog } from '../../../libs/log/src/embedded/testing/scratch-log.js';
import { scratchFolder } from '../../../libs/sqlite/src/testing/scratch.js';
import { Snapshots } from './snapshots.js';
import { aBooking, createHotel, decisionsIn, furnish, runAggregator } from './testing/running-aggregator.js';
import { settlements, statusesOf, submit } from './testing/running-aggregator.js';

async function givenAnEarlierRun() {
  const folder = scratchFolder();
  const before = await scratchLog(folder);
  const aggregator = await runAggregator(before, folder);
  await furnish(before);
  const booking = aBooking(9);
  await submit(before, booking);
  await aggregator.close();
  await before.close();
  const log = await scratchLog(folder);
  const snapshots = join(folder, 'snapshots');
  return { log, folder, booking, snapshots, oldSource: before.commandSource };
}

const flipLastByte = async (file: string) => {
  const bytes = await readFile(file);
  await writeFile(file, bytes.fill(bytes.at(-1)! ^ 1, bytes.length - 1));
};

test.each([
  ['kept', () => Promise.resolve(), true],
  ['deleted', (file: string) => rm(file), false],
  ['empty', (file: string) => writeFile(file, ''), false],
  ['damaged', flipLastByte, false],
])('with its snapshot %s, it goes on in a new epoch and forgets nothing', async (_, harm, usable) => {
  const { log, folder, booking, snapshots } = await givenAnEarlierRun();
  await harm(join(snapshots, 'partition-0'));
  expect(Boolean(await new Snapshots(log, snapshots).load(0))).toBe(usable);

  await runAggregator(log, folder);
  const decisions = await submit(log, booking, aBooking(9), aBooking(10));

  expect(statusesOf(decisions)).toEqual(['duplicate', 'refused', 'accepted']);
  expect(decisions[0]).toMatchObject({ epoch: 2, offset: 0 });
});

test("another log's snapshot is ignored", async () => {
  const { snapshots } = await givenAnEarlierRun();
  const { log: other } = await givenAnEarlierRun();

  expect(await new Snapshots(other, snapshots).load(0)).toBeUndefined();
});

test('halts if commands ends before the offset that the decisions have reached', async () => {
  const { log, folder, oldSource } = await givenAnEarlierRun();
  const history = await decisionsIn(log);

  const { errors } = await runAggregator(behaving(log, { commandSource: oldSource }), folder);

  await expect.poll(() => errors).toEqual([expect.stringMatching(/HALTED.*records were lost/)]);
  expect(await decisionsIn(log)).toEqual(history);
});

test('records the commands that expired unread as one gap', async () => {
  const log = await scratchLog();
  for (let count = 0; count < 5; count++) await log.append('commands', 0, [{ key: 'alder', value: 'expired' }]);
  const trimmed = behaving(log, {
    read: (topic, partition, from, signal) => log.read(topic, partition, topic === 'commands' ? 5 : from, signal),
  });
  await runAggregator(trimmed);

  await submit(log, aBooking(9));

  expect(await decisionsIn(log)).toMatchObject([{ epoch: 1 }, { gapFrom: 0, offset: 4 }, { offset: 5 }]);
});

test('a successor sends the messages that were left unanswered', async () => {
  const log = await scratchLog();
  const cutOff = behaving(log, {
    append: (topic, ...rest) => (topic === 'commands' ? Promise.resolve(0) : log.append(topic, ...rest)),
  });
  const first = await runAggregator(cutOff);
  expect(statusesOf(await submit(log, createHotel()))).toEqual(['pending']);
  await first.close();

  await runAggregator(log);

  await settlements(log, 1);
});
