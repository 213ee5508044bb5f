import { decide, emptyPartition, evolve, openEpoch, type Decide } from '@roomlog/domain';
import { APPEND_LIMIT, CHAIN_START, chainTip, seal, type Log, type NewRecord, type Topic } from '@roomlog/log';
import { expect, onTestFinished, test, vi } from 'vitest';
import { behaving, recordsIn, scratchLog } from '../../../libs/log/src/embedded/testing/scratch-log.js';
import { OwnedPartition } from './owned-partition.js';
import type { Snapshots } from './snapshots.js';
import { aBooking, createHotel, decisionsIn, furnish, runAggregator } from './testing/running-aggregator.js';
import { settlements, statusesOf, submit } from './testing/running-aggregator.js';

type Fault = (store: () => Promise<number>) => Promise<number>;

/** An aggregator whose next append to a topic can be made to go wrong. */
async function given({ rules = decide, furnished = true } = {}) {
  const log = await scratchLog();
  const faults: Partial<Record<Topic, Fault>> = {};
  const appends: { topic: Topic; records: readonly NewRecord[] }[] = [];
  const append: Log['append'] = (topic, partition, records) => {
    appends.push({ topic, records });
    const fault = faults[topic] ?? ((store) => store());
    delete faults[topic];
    return fault(() => log.append(topic, partition, records));
  };
  await runAggregator(behaving(log, { append }), undefined, rules);
  if (furnished) await furnish(log);
  appends.length = 0;
  return { log, faults, appends };
}

const lost: Fault = () => Promise.reject(new Error('the broker is away'));

test("only an accepted command's value is stored, before its decision and not in it", async () => {
  const { log, faults, appends } = await given();
  let begunMeanwhile: Topic[] = [];
  faults.vault = (store) => store().finally(() => (begunMeanwhile = appends.map(({ topic }) => topic)));
  const first = aBooking(9);

  const decisions = await submit(log, first, aBooking(9, { title: 'Loser' }), first);

  expect(statusesOf(decisions)).toEqual(['accepted', 'refused', 'duplicate']);
  expect(begunMeanwhile).toEqual(['vault']);
  expect(await recordsIn(log, 'vault')).toEqual([
    { key: decisions[0]?.value, value: '{"v":1,"personal":{"title":"Project Heron"}}' },
  ]);
  expect(JSON.stringify(await recordsIn(log, 'events'))).not.toMatch(/Heron|Loser/);
});

test.each<[string, Topic, Fault]>([
  ['a value is lost', 'vault', lost],
  ['a decision is lost', 'events', lost],
  ['a decision is stored but not acknowledged', 'events', (store) => store().then(() => lost(store))],
  ['a decision is stored twice', 'events', (store) => store().then(store)],
])('if %s, each command is still decided once', async (_, topic, fault) => {
  const { log, faults } = await given();
  faults[topic] = fault;

  const decisions = [...(await submit(log, aBooking(9), aBooking(9))), ...(await submit(log, aBooking(10)))];

  expect(statusesOf(decisions)).toEqual(['accepted', 'refused', 'accepted']);
  expect((await recordsIn(log, 'vault')).map(({ key }) => key)).toContain(decisions[0]?.value);
  expect((await decisionsIn(log)).slice(-3)).toEqual(decisions);
});

/** Another writer refuses the command first. */
const overtaken =
  (log: Log, command: ReturnType<typeof createHotel>): Fault =>
  async (store) => {
    const { at, epoch, offset } = (await decisionsIn(log)).at(-1)!;
    const outcome = { status: 'refused', refusal: { reason: 'late' } } as const;
    const { v: _, personal: __, ...recorded } = command;
    const { text } = seal(
      { rules: 2, at, epoch, offset: offset + 1, command: recorded, outcome },
      await chainTip(log, 0),
    );
    await log.append('events', 0, [{ key: 'alder', value: text }]);
    return store();
  };

test('a decision that lands behind a rival is forgotten', async () => {
  const { log, faults } = await given();
  const command = aBooking(9);
  faults.events = overtaken(log, command);

  expect(statusesOf(await submit(log, command))).toEqual(['refused']);
  expect(statusesOf(await submit(log, aBooking(9)))).toEqual(['accepted']);
});

test('the messages of a decision that was never confirmed never leave', async () => {
  const { log, faults, appends } = await given({ furnished: false });
  const command = createHotel();
  faults.events = overtaken(log, command);

  await submit(log, command);
  await submit(log, aBooking(9));

  expect(appends.map(({ topic }) => topic)).not.toContain('commands');
});

test('a lost message is sent again', async () => {
  const { log, faults, appends } = await given({ furnished: false });
  faults.commands = lost;

  await submit(log, createHotel());
  await settlements(log, 1);

  const [first, second] = appends.filter(({ topic }) => topic === 'commands');
  expect(second).toEqual(first);
});

test('a decision that no record could hold becomes a refusal, and leaves no trace', async () => {
  const huge = aBooking(9);
  const rules: Decide = (state, input, layout) => {
    const decision = decide(state, input, layout);
    if (decision.command?.id !== huge.id || decision.outcome.status !== 'accepted') return decision;
    return { ...decision, outcome: { status: 'accepted', events: Array(4000).fill(decision.outcome.events[0]) } };
  };
  const { log } = await given({ rules });

  const [first, second] = await submit(log, huge, aBooking(9));

  expect(first?.outcome).toEqual({ status: 'refused', refusal: { reason: 'decision-too-large' } });
  expect((await recordsIn(log, 'vault')).map(({ key }) => key)).toEqual([second?.value]);
});

test('a flood of large commands is stored in appends within the limit', async () => {
  const { log, appends } = await given();
  const personal = { title: '会'.repeat(500), customer: { name: '議'.repeat(200) } };

  await submit(log, ...Array.from({ length: 600 }, (_, hour) => aBooking(hour, personal)));

  for (const { records } of appends) {
    expect(records.length).toBeLessThanOrEqual(APPEND_LIMIT.records);
    expect(Buffer.byteLength(records.map(({ value }) => value).join(''))).toBeLessThanOrEqual(APPEND_LIMIT.bytes);
  }
});

test('a partition that could not be taken sends nothing more', async () => {
  const log = await scratchLog();
  const state = emptyPartition(0);
  const layout = { partitions: 1, partitionOf: () => 0 };
  const { v: _, personal: __, ...command } = createHotel();
  evolve(state, openEpoch(state, log.commandSource));
  evolve(state, decide(state, { offset: 0, time: Date.now(), content: { command } }, layout));
  state.owed.add('0-1-0');
  const snapshots = { load: async () => ({ state, position: { ...CHAIN_START, number: 2 } }) } as unknown as Snapshots;
  const failing = behaving(log, {
    append: async () => 0,
    erase: () => Promise.reject(new Error('the broker is away')),
  });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());

  const taking = OwnedPartition.take(
    { log: failing, layout, snapshots, decide },
    { partition: 0, signal: new AbortController().signal },
  );

  await expect(taking).rejects.toThrow('the broker is away');
  expect(vi.getTimerCount()).toBe(0);
});
