import { readFileSync } from 'node:fs';
import { decision } from '@roomlog/contracts';
import { emptyPartition, eventsOf, evolve } from '@roomlog/domain';
import { scratchLog } from '../../../../libs/log/src/embedded/testing/scratch-log.js';
import { decisionsIn } from './running-aggregator.js';

// Logs hold records like these for ever. Never edit or regenerate the samples: add new ones beside them.
export const SETS = [
  'format-1',
  'format-1-photos',
  'format-2',
  'format-2/partition-1',
  'format-2/mailroom',
  'format-2/erasure',
  'format-2/outside',
  'format-2/building',
  'format-2/building/partition-1',
];

export const frozen = (topic: string, set: string) =>
  readFileSync(new URL(`${set}/${topic}.jsonl`, import.meta.url), 'utf8')
    .trimEnd()
    .split('\n');

export const decisions = (set: string) => frozen('events', set).map((line) => decision.parse(JSON.parse(line)));

/** Through the chain's reader, which checks the links. */
export async function folded(set: string, partition = 0) {
  const log = await scratchLog();
  await log.append(
    'events',
    0,
    frozen('events', set).map((value) => ({ key: 'directory', value })),
  );
  const state = emptyPartition(partition);
  for (const stored of await decisionsIn(log)) evolve(state, stored);
  return state;
}

export function kindsIn(set: string) {
  const all = decisions(set);
  const outcomes = all.flatMap(({ outcome, settles = [] }) => [outcome, ...settles.map((s) => s.outcome)]);
  return {
    requests: new Set(all.flatMap(({ command }) => command?.request.type ?? [])).size,
    messages: new Set(all.flatMap(({ message }) => message?.body.type ?? [])).size,
    outcomes: new Set(outcomes.map(({ status }) => status)).size,
    refusals: new Set(outcomes.flatMap((outcome) => ('refusal' in outcome ? outcome.refusal.reason : []))).size,
    events: new Set(all.flatMap((stored) => eventsOf(stored).map(({ type }) => type))).size,
  };
}
