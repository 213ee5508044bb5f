import type { Request } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { aChain, DAY, may, MINUTE } from '../testing/chain.js';
import { book, resultOf } from '../testing/requests.js';
import { anEvent } from '../testing/simulation/hotel.js';
import { keyOf } from './layout.js';

test('a partition goes on once a machine whose clock ran ahead is put right', () => {
  const chain = aChain();
  chain.now = may(1) + 365 * DAY;
  chain.ask(book(chain.now + DAY, chain.now + 2 * DAY));
  chain.now = may(1, 1);

  const decision = chain.ask(book(may(2, 9), may(2, 10)));

  expect(decision).toMatchObject({ setsClockBack: true, outcome: { status: 'accepted' } });
  expect(chain.stateOf('alder').clock).toBe(may(1, 1));
});

test('a broker whose clock alone is far behind does not set the clock back', () => {
  const chain = aChain();
  chain.ask(book(may(2, 9), may(2, 10)));
  const command = chain.command(book(may(1) - 2 * DAY, may(1) - DAY));
  chain.now -= 365 * DAY;

  expect(resultOf(chain.submit(command))).toBe('in-the-past');
  expect(chain.stateOf('alder').clock).toBe(may(1));
});

test("a wild clock at the room's broker cannot retire a room that has future bookings", () => {
  const chain = aChain();
  chain.ask(book(may(2, 9), may(2, 10)));
  chain.ask({ type: 'RetireRoom', roomId: 'alder' });
  chain.now += 365 * DAY;

  expect(chain.deliverAll().map(resultOf)).toEqual(['has-future-bookings']);
});

test.each([
  ['that was accepted', 0, 'accepted'],
  ['that came late', -10 * MINUTE, 'late'],
])('a copy of a command %s is known once a clock that ran ahead is put right', (_, behind, result) => {
  const chain = aChain();
  const deadline = chain.now + behind + MINUTE;
  const commands = [9, 10].map((hour) => chain.command(book(may(2, hour), may(2, hour + 1)), { deadline }));
  expect(commands.map((command) => resultOf(chain.submit(command)))).toEqual([result, result]);
  for (const minutes of behind ? [1, 2] : [60, 61, 120]) {
    chain.now = may(1) + minutes * MINUTE;
    chain.ask({ type: 'Tick', roomId: 'alder' });
  }
  chain.now = may(1) + behind;

  expect(commands.map((command) => resultOf(chain.submit(command)))).toEqual(['duplicate', 'duplicate']);
});

test.each<[string, Request]>([
  ['an event', anEvent(['alder', 'birch'])],
  ['a change to a room', { type: 'ChangeRoom', roomId: 'alder', changes: { capacity: 2 } }],
])('a late copy of %s that is still pending is not refused', (_, request) => {
  const chain = aChain();
  chain.now += MINUTE / 2;
  const command = chain.command(request, { deadline: chain.now });
  chain.submit(command);
  chain.now += MINUTE / 2;
  chain.ask({ type: 'Tick', roomId: keyOf(request) });

  expect(resultOf(chain.submit(command))).toBe('duplicate');
  expect(chain.deliverAll().map(resultOf)).toEqual(['accepted']);
});
