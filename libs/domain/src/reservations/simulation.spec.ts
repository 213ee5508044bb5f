import { bookingStep, type Booking, type Request } from '@roomlog/contracts';
import { describe, expect, test } from 'vitest';
import { may, MINUTE } from '../testing/chain.js';
import { search } from '../testing/random-requests.js';
import { book, resultOf } from '../testing/requests.js';
import { anEvent, givenAHotel } from '../testing/simulation/hotel.js';
import { randomRun, type Run } from '../testing/simulation/runs.js';

const { seed, numRuns } = search(1, 30);

function explore(hasFaults: boolean) {
  const reached = new Set<string>();
  for (let each = seed; each < seed + numRuns; each++) {
    try {
      randomRun(each, hasFaults, reached);
    } catch (cause) {
      throw new Error(`replay with ROOMLOG_SEED=${each} ROOMLOG_RUNS=1`, { cause });
    }
  }
  return [...reached];
}

describe('random requests of every kind', { timeout: 0 }, () => {
  test('keep every promise while messages are lost, repeated and reordered, and partitions crash', () => {
    const steps = bookingStep.exclude(['NoShowReleased', 'EndedEarly']).options;
    const refusals = ['timed-out', 'parts-blocked', 'equipment-short', 'daily-limit', 'no-room-free', 'hold-expired'];

    expect(explore(true)).toEqual(expect.arrayContaining([...steps, ...refusals, 'Queued', 'Restarted', 'Applied']));
  });

  test('need no repeat and no time-out while messages are only slow', () => {
    expect(explore(false)).not.toContain('timed-out');
  });
});

const [start, end] = [may(5, 10), may(5, 11)];

function swap(run: Run): Request[] {
  for (const roomId of ['d', 'e']) run.settle(book(start, end, { roomId }));
  const [one, other] = run.auditor.hotel.live as [Booking, Booking];
  return [{ type: 'SwapRooms', roomId: 'd', bookingId: one.id, other: { bookingId: other.id, roomId: 'e' } }];
}

describe.each<[string, (run: Run) => Request[], string[]]>([
  ['a hall', () => [book(start, end, { roomId: 'abc' })], ['abc']],
  ['an event in two rooms', () => [anEvent(['d', 'e'])], ['d', 'e']],
  ['a swap', swap, ['d', 'e']],
  ['one of two events that want the same two rooms', () => [anEvent(['d', 'e']), anEvent(['e', 'd'])], ['d', 'e']],
])('%s', (_, requestsOf, rooms) => {
  /** Runs once for each partition and each decision after which it could crash. */
  function* crashes(outage: number) {
    for (let [after, made] = [1, 1]; after <= made; after++) {
      for (const victim of [0, 1, 2]) {
        const run = givenAHotel();
        const { cluster, auditor } = run;
        const commands = requestsOf(run).map((request) => cluster.submit(request));
        made = 0;
        cluster.drain(() => {
          if (++made !== after) return;
          const member = cluster.members[victim]!;
          member.takeSnapshot();
          member.crash((after + victim) % 2 === 0);
        });
        cluster.now += outage;
        cluster.fireTimers();
        run.comeToRest();
        const results = commands.map(({ id }) => resultOf({ outcome: auditor.outcomes.get(id)! }));
        yield { results, rooms: auditor.hotel.live.map(({ roomId }) => roomId).toSorted() };
      }
    }
  }

  test('goes through, whoever crashes after whichever decision', () => {
    for (const ending of crashes(0)) {
      expect(ending.results.filter((result) => result !== 'parts-blocked')).toEqual(['accepted']);
      expect(ending.rooms).toEqual(rooms);
    }
  });

  test('happens whole or times out, if what was lost is not repeated for a minute', () => {
    const results = [...crashes(MINUTE)].flatMap((ending) => ending.results);

    expect(new Set(results.filter((result) => result !== 'parts-blocked'))).toEqual(new Set(['accepted', 'timed-out']));
  });
});
