import { describe, expect, test } from 'vitest';
import { aChain, aRoom, DAY, may, MINUTE } from '../testing/chain.js';
import { book, refused, resultOf } from '../testing/requests.js';
import { openEpoch, recordGap } from './decide.js';

const aDay = (day: number) => book(may(day), may(day + 1));

describe('duplicates', () => {
  test.each([
    ['within its deadline', false, MINUTE, 'duplicate'],
    ['after its deadline', false, 3 * MINUTE, 'late'],
    ['with a key, after seven days', true, 7 * DAY, 'duplicate'],
    ['with a key, after that', true, 7 * DAY + 3 * MINUTE, 'late'],
  ])('a copy %s', (_, remember, later, result) => {
    const chain = aChain();
    const command = chain.command(aDay(20), { remember });
    chain.submit(command);
    chain.now += later;
    chain.ask(aDay(21));

    expect(resultOf(chain.submit(command))).toBe(result);
  });

  test('every copy points at the first decision, even a refusal, and stores nothing', () => {
    const chain = aChain();
    const command = chain.command(book(may(8), may(7)));
    chain.submit(command);
    const of = chain.stateOf('alder').number;

    for (const copy of [command, { ...command, request: aDay(7) }]) {
      expect(chain.submit(copy)).toMatchObject({ outcome: { status: 'duplicate', of }, value: undefined });
    }
  });

  test('a copy of a pending command sends no second message', () => {
    const chain = aChain([]);
    const command = chain.command({ type: 'CreateRoom', room: aRoom('alder') });
    chain.submit(command);

    expect(resultOf(chain.submit(command))).toBe('duplicate');
    expect(chain.post).toHaveLength(1);
  });
});

describe('the clock', () => {
  test('a request is in time up to its deadline', () => {
    const chain = aChain();

    expect(resultOf(chain.submit(chain.command(aDay(7), { deadline: chain.now })))).toBe('accepted');
    expect(resultOf(chain.submit(chain.command(aDay(8), { deadline: chain.now - 1 })))).toBe('late');
  });

  test('does not go back with the broker', () => {
    const chain = aChain();
    chain.now = may(10);
    chain.ask(aDay(20));
    chain.now = may(10) - 3 * MINUTE;

    expect(resultOf(chain.ask(aDay(21)))).toBe('late');
    chain.now = may(2);
    expect(resultOf(chain.submit(chain.command(aDay(5), { deadline: may(11) })))).toBe('in-the-past');
    expect(chain.stateOf('alder').clock).toBe(may(10));
  });

  test('a wild broker time neither moves it nor makes it forget', () => {
    const chain = aChain();
    const [first, second] = [chain.command(aDay(7)), chain.command(aDay(8))];
    chain.submit(first);

    chain.now = may(1) + 5000 * DAY;
    expect(resultOf(chain.submit(second))).toBe('late');
    chain.take(1, { unusable: { reason: 'unreadable', sha256: '', problem: 'not JSON' } });
    chain.settle({ type: 'ChangeRoom', roomId: 'alder', changes: { capacity: 2 } });
    chain.now = may(1);

    expect(chain.stateOf('alder').clock).toBe(may(1));
    expect(resultOf(chain.submit(first))).toBe('duplicate');
    expect(resultOf(chain.ask(aDay(8)))).toBe('accepted');
  });
});

describe('positions', () => {
  test('a command in the wrong partition is told the right one', () => {
    const chain = aChain();

    expect(chain.submit(chain.command(aDay(7)), 2).outcome).toEqual(refused({ reason: 'misrouted', belongsIn: 1 }));
  });

  test('a new epoch counts offsets afresh, under new value ids, and still knows its duplicates', () => {
    const chain = aChain();
    const command = chain.command(aDay(7));
    chain.submit(command);

    chain.record(1, openEpoch(chain.stateOf('alder'), 'second'));

    expect(chain.ask(aDay(8))).toMatchObject({ epoch: 2, offset: 0, value: '1-2-0' });
    expect(resultOf(chain.submit(command))).toBe('duplicate');
    expect(chain.stateOf('alder').source).toBe('second');
  });

  test('one decision covers the offsets that expired unread', () => {
    const chain = aChain();
    const { offset } = chain.ask(aDay(7));

    expect(chain.record(1, recordGap(chain.stateOf('alder'), 500))).toMatchObject({ gapFrom: offset + 1, offset: 499 });
    expect(chain.stateOf('alder').offset).toBe(499);
  });
});
