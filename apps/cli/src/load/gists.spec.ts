import type { DecisionBody } from '@roomlog/contracts';
import { CHAIN_START, seal, type Head } from '@roomlog/log';
import { expect, test } from 'vitest';
import { gistReader } from './gists.js';

const booked = (id: string) => ({ status: 'accepted', events: [{ type: 'RoomBooked', booking: { id } }] });
const refused = (reason: string) => ({ status: 'refused', refusal: { reason } });
const decide = (head: Head, id: string, outcome: object, more = {}) =>
  seal({ command: { ...more, id }, outcome } as DecisionBody, head);
const read = (...texts: string[]) =>
  gistReader(
    'mine-',
    CHAIN_START.hash,
  )(texts.map((text, offset) => ({ offset, time: 0, key: null, value: Buffer.from(text) })));

test.each([
  [booked('A1'), {}, { kind: 'accepted', bookingId: 'A1' }],
  [booked('A1'), { actor: 'mine-3' }, { kind: 'accepted', bookingId: 'A1' }],
  [booked('an-id-of-another-shape'), {}, { kind: 'accepted', bookingId: 'an-id-of-another-shape' }],
  [refused('room-taken'), {}, { kind: 'room-taken' }],
  [refused('too-late'), {}, { kind: 'too-late' }],
  [{ status: 'duplicate' }, {}, { kind: 'duplicate' }],
])('reads %j of a command with %j', (outcome, more, gist) => {
  expect(read(decide(CHAIN_START, 'mine-7', outcome, more).text)).toEqual([{ serial: 7, ...gist }]);
});

test("passes over another's commands, garbage, and what a rival aggregator left", () => {
  const first = decide(CHAIN_START, 'theirs-1', booked('A1'), { actor: 'mine-1' });
  const rival = decide(CHAIN_START, 'mine-2', booked('A1'));
  const texts = [first, rival, decide(rival, 'mine-3', booked('A2')), decide(first, 'mine-2', refused('room-taken'))];

  expect(read('garbage', ...texts.map(({ text }) => text))).toEqual([{ serial: 2, kind: 'room-taken' }]);
});
