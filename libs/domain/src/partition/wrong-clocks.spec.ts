import { expect, test } from 'vitest';
import { aChain, DAY, may } from '../testing/chain.js';
import { book, resultOf } from '../testing/requests.js';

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
