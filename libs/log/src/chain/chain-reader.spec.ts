import { DECISION_FORMAT } from '@roomlog/contracts';
import { describe, expect, test } from 'vitest';
import { behaving, scratchLog } from '../embedded/testing/scratch-log.js';
import type { Log } from '../log.js';
import { CHAIN_START, chainTip, holdsPosition, isHalt, readChain } from './chain-reader.js';
import { seal, sha256, type Head } from './seal.js';

/** Each decision carries a label, so that a test can tell which were read. */
const after = (head: Head, label: string) =>
  seal({ rules: 1, at: 0, epoch: 1, offset: 0, opensEpoch: label, outcome: { status: 'accepted', events: [] } }, head);

const a1 = after(CHAIN_START, 'a1');
const a2 = after(a1, 'a2');
const a3 = after(a2, 'a3');
const b2 = after(a1, 'b2');
const b3 = after(b2, 'b3');
const b4 = after(b3, 'b4');
const junk = { text: 'not a decision' };
const lookalike = (n: number) => ({ text: JSON.stringify({ v: 2, n, prev: sha256('a'), hash: sha256('b') }) });
const altered = ({ text }: { text: string }) => ({ text: text.replace('"at":0', '"at":1') });

function inNewerFormat({ text }: { text: string }) {
  const covered = text
    .slice(0, text.indexOf(',"hash"'))
    .replace(`"v":${DECISION_FORMAT}`, `"v":${DECISION_FORMAT + 1}`);
  return { text: `${covered},"hash":"${sha256(covered)}"}` };
}

async function given(records: { text: string }[], existing?: Log) {
  const log = existing ?? (await scratchLog());
  const values = records.map(({ text }) => ({ key: 'alder', value: text }));
  await log.append('events', 0, values);
  return log;
}

async function read(log: Log, from = CHAIN_START) {
  const labels = [];
  try {
    for await (const { links } of readChain(log, 0, from)) labels.push(...links.map((l) => l.decision.opensEpoch));
    return { read: labels.join(' ') };
  } catch (error) {
    if (!isHalt(error)) throw error;
    return { read: labels.join(' '), halt: error.message };
  }
}

test.each([
  ['a batch that was stored twice', [a1, a2, a1, a2, a3], 'a1 a2 a3'],
  ['the part of a batch that another writer had stored', [a1, a1, a2], 'a1 a2'],
  ['unreadable records', [junk, a1, { text: '' }, a2], 'a1 a2'],
  ['garbage that has the next number', [lookalike(1), a1, lookalike(2), a2, lookalike(3)], 'a1 a2'],
  ['a spoilt copy of the head', [a1, a2, altered(a2), a3], 'a1 a2 a3'],
  ['a rival that came second, and its descendants', [a1, a2, b2, b3, b4, a3], 'a1 a2 a3'],
  ['whichever rival came second', [a1, b2, a2, a3, b3], 'a1 b2 b3'],
  ["a rival's descendants beyond an unreadable record", [a1, a2, b2, junk, b3, a3], 'a1 a2 a3'],
  ['a rival in a newer format', [a1, a2, inNewerFormat(b2), a3], 'a1 a2 a3'],
])('skips %s', async (_, records, labels) => {
  expect(await read(await given(records))).toEqual({ read: labels });
});

test.each([
  ['an altered record', [a1, altered(a2), a3], 'a1', 'offset 1: decision 2 was altered'],
  ['an altered last record', [a1, altered(a2)], 'a1', 'offset 1: decision 2 was altered'],
  ['a record that was cut short', [a1, { text: a2.text.slice(0, -5) }], 'a1', 'decision 2 was altered'],
  ['a replaced record', [a1, b2, a3], 'a1 b2', 'offset 2: decision 3 does not link to decision 2'],
  ['a missing record', [a1, a3], 'a1', 'offset 1: decision 2 is missing'],
  ['an overwritten record', [a1, junk, a3], 'a1', 'offset 2: decision 2 is missing or unreadable'],
  ['a missing start', [a2], '', 'offset 0: decision 1 is missing'],
  ["a rival's child that does not follow it", [a1, a2, b2, b3, a3, b4], 'a1 a2 a3', 'offset 5: decision 4'],
  ['a newer format', [a1, inNewerFormat(a2)], 'a1', `format ${DECISION_FORMAT + 1}, which needs a newer Roomlog`],
])('halts at %s, having given all before it', async (_, records, labels, halt) => {
  expect(await read(await given(records))).toEqual({ read: labels, halt: expect.stringContaining(halt) });
});

test('halts where the broker has deleted records', async () => {
  const log = await given([a1, a2, a3]);
  const trimmed = behaving(log, { read: (topic, partition, _, signal) => log.read(topic, partition, 2, signal) });

  expect(await read(trimmed)).toEqual({ read: '', halt: expect.stringContaining('up to offset 2 were deleted') });
});

describe('a saved position', () => {
  const records = [a1, a2, b2, junk, b3, b4, a3];

  test.each([1, 2, 3, 4, 5, 6])('after %i records goes on as if it had never stopped', async (count) => {
    const log = await given(records.slice(0, count));
    const saved = JSON.parse(JSON.stringify(await chainTip(log, 0)));
    await given(records.slice(count), log);

    expect(await holdsPosition(log, 0, saved)).toBe(true);
    expect(await read(log, saved)).toEqual({ read: count === 1 ? 'a2 a3' : 'a3' });
  });

  test.each([
    ['a shorter log', [a1]],
    ['another history', [a1, b2, b3]],
    ['an altered head', [a1, altered(a2)]],
  ])('is not held by %s', async (_, other) => {
    const saved = await chainTip(await given([a1, a2]), 0);

    expect(await holdsPosition(await given(other), 0, saved)).toBe(false);
  });
});

test('one changed character anywhere in the last decision halts its readers', async () => {
  for (let at = 0; at < a2.text.length; at += 3) {
    const text = `${a2.text.slice(0, at)}~${a2.text.slice(at + 1)}`;

    expect(await read(await given([a1, { text }])), text).toEqual({
      read: 'a1',
      halt: expect.stringContaining('decision 2 was altered'),
    });
  }
});
