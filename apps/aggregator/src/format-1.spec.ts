import { readFileSync } from 'node:fs';
import { decision, vaultValue } from '@roomlog/contracts';
import { emptyPartition, eventsOf, evolve } from '@roomlog/domain';
import { expect, test } from 'vitest';
import { scratchLog } from '../../../libs/log/src/embedded/testing/scratch-log.js';
import { takeIn } from './intake.js';
import { decisionsIn } from './testing/running-aggregator.js';

// Logs hold records like these for ever. Never edit or regenerate the samples: add new ones beside them.
const SETS = ['format-1', 'format-1-photos'];
const frozen = (topic: string, set = 'format-1') =>
  readFileSync(new URL(`testing/${set}/${topic}.jsonl`, import.meta.url), 'utf8')
    .trimEnd()
    .split('\n');

const decisions = (set?: string) => frozen('events', set).map((line) => decision.parse(JSON.parse(line)));

test.each(SETS)('the commands and messages of %s are still read, with nothing lost', (set) => {
  for (const line of frozen('commands', set)) {
    const { content, personal } = takeIn({ offset: 0, time: 0, key: null, value: Buffer.from(line) }, 1);

    const read = 'command' in content ? { ...content.command, personal } : { ...content, personal: {} };
    expect({ v: 1, ...read }).toEqual({ personal: {}, ...JSON.parse(line) });
  }
});

test.each(SETS)('the decisions and values of %s still match their schemas', (set) => {
  const values = frozen('vault', set).map((line) => JSON.parse(line));

  expect(decisions(set)).toEqual(frozen('events', set).map((line) => JSON.parse(line)));
  for (const { value } of values) expect(vaultValue.parse(value)).toEqual(value);
  expect(values.map(({ key }) => key)).toEqual(decisions(set).flatMap(({ value }) => value ?? []));
});

test('the history still links, and folds to the same state', async () => {
  const log = await scratchLog();
  const records = frozen('events').map((value) => ({ key: 'directory', value }));
  await log.append('events', 0, records);
  const state = emptyPartition(0);

  for (const stored of await decisionsIn(log)) evolve(state, stored);

  expect(state.number).toBe(records.length);
  expect(state.pending.size).toBe(0);
  expect([...state.directory.rooms.values()]).toMatchObject([{ capacity: 12, retired: false }, { retired: true }]);
  expect([...state.directory.users.values()]).toMatchObject([{ retired: false }, { retired: true }]);
  expect([...state.bookings.values()]).toMatchObject([{ version: 2, private: false }, { status: 'cancelled' }]);
  expect(state.rooms.get('alder')?.diary.calendar.endingAfter(0)).toMatchObject([
    { start: Date.UTC(2031, 4, 1, 10), end: Date.UTC(2031, 4, 1, 13) },
  ]);
});

test("a room's amenities and photos still fold to the same state", () => {
  const state = emptyPartition(0);

  for (const stored of decisions('format-1-photos')) evolve(state, stored);

  expect(state.directory.rooms.get('alder')).toMatchObject({
    amenities: ['Screen', 'Daylight'],
    photos: [2, 3, 4, 5, 6, 7, 8].map((number) => ({ id: `photo-${number}` })),
  });
});

test('the samples hold every kind that format 1 began with', () => {
  const outcomes = decisions().flatMap(({ outcome, settles = [] }) => [outcome, ...settles.map((s) => s.outcome)]);

  expect({
    requests: new Set(decisions().flatMap(({ command }) => command?.request.type ?? [])).size,
    messages: new Set(decisions().flatMap(({ message }) => message?.body.type ?? [])).size,
    outcomes: new Set(outcomes.map(({ status }) => status)).size,
    refusals: new Set(outcomes.flatMap((outcome) => ('refusal' in outcome ? outcome.refusal.reason : []))).size,
    events: new Set(decisions().flatMap((stored) => eventsOf(stored).map(({ type }) => type))).size,
  }).toEqual({ requests: 18, messages: 3, outcomes: 4, refusals: 20, events: 20 });
});
