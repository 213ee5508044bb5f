import {
  MAX_COMMAND_BYTES,
  MAX_DECISION_BYTES,
  MAX_DESPITE,
  MAX_OCCURRENCES,
  MAX_SECTIONS,
  OVERRIDABLE_RULES,
  ownField,
} from '@roomlog/contracts';
import type { Booking, DecisionBody, Request } from '@roomlog/contracts';
import { decide, MAX_WAITING } from '@roomlog/domain';
import { CHAIN_START, DEFAULT_PARTITIONS } from '@roomlog/log';
import { describe, expect, test } from 'vitest';
import { TOGETHER } from '../../../libs/domain/src/holds/expiry.js';
import { ROOM_FOR_OFFERS } from '../../../libs/domain/src/waitlist/waitlist.js';
import { Alder } from '../../../libs/domain/src/testing/alder.js';
import { aChain, aHotel, aRoom, DAY, may, MINUTE } from '../../../libs/domain/src/testing/chain.js';
import { book, cancel, change, everyDays, resultOf } from '../../../libs/domain/src/testing/requests.js';
import { Draft } from './draft.js';

const [roomId, hotelId, userId] = ['r', 'h', 'u'].map((letter) => letter.repeat(64)) as [string, string, string];
const bytesOf = (record: object) => Buffer.byteLength(JSON.stringify(record));
const recorded = (decision: DecisionBody) => new Draft(CHAIN_START).add(decision);

/** With the longest ids, and each decision as an aggregator would record it. */
class LongNamed extends Alder {
  override get state() {
    return this.stateOf(roomId);
  }

  override command(request: Request) {
    return super.command(request, { actor: userId, site: hotelId });
  }

  override record(partition: number, decision: DecisionBody) {
    return super.record(partition, recorded(decision));
  }
}

function givenARoom(policy = {}) {
  const chain = new LongNamed();
  aChain([], chain);
  chain.settle({ type: 'CreateHotel', hotel: { ...aHotel(hotelId), timeZone: 'UTC' } });
  chain.settle({ type: 'CreateRoom', room: { ...aRoom(roomId), hotelId, policy } });
  return chain;
}

const details = { roomId, bookedFor: userId, withNote: true, attendees: 10, paid: true };
const repeat = { ...everyDays(1, may(5, 10), MAX_OCCURRENCES), rrule: 'A'.repeat(2000) };
const longest = (fields = {}) => book(may(5, 10), may(5, 11), { ...details, repeat, ...fields });
const closures = (name: string) =>
  Array.from({ length: 100 }, (_, index) => ({
    name,
    start: `${2031 + index}-06-01T00:00`,
    end: `${2032 + index}-03-01T00:00`,
  }));

function fillWaitlist(chain: LongNamed) {
  for (let day = 0; day < MAX_WAITING; day++)
    chain.ask(book(may(5 + day, 10), may(5 + day, 11), { ...details, waitlist: true }));
  return () => chain.state.rooms.get(roomId)?.diary.waitlist.size;
}

describe('the longest series', () => {
  test('fits into a command, with the longest texts', () => {
    const personal = {
      title: '会'.repeat(500),
      note: '会'.repeat(4000),
      reason: '会'.repeat(500),
      customer: { name: '会'.repeat(200) },
    };

    expect(bytesOf({ ...givenARoom().command(longest()), personal })).toBeLessThan(MAX_COMMAND_BYTES);
  });

  test('is booked, moved, and cancelled with an offer to a full waitlist', () => {
    const chain = givenARoom();
    const series = chain.series(longest());
    expect(chain.result(change(series, { start: may(5, 10, 30), end: may(5, 12) }))).toBe('accepted');
    const waiting = fillWaitlist(chain);
    expect(waiting()).toBe(MAX_WAITING);

    expect(chain.result(cancel(series))).toBe('accepted');
    // The offers that did not fit are made before the next command.
    chain.ask({ type: 'Tick', roomId });
    expect(waiting()).toBe(0);
  });

  test.each([
    [100, 'accepted', 1000],
    [500, 'decision-too-large', 0],
  ])('with %i exceptions is changed whole or not at all: %s', (exceptions, result, changed) => {
    const chain = givenARoom();
    const series = chain.series(longest());
    for (let count = 1; count <= exceptions; count++) chain.ask(change(series.nth(2 * count), { replaces: ['note'] }));

    expect(chain.result(change(series, { replaces: ['title'], private: true }))).toBe(result);
    expect(series.all().filter((each) => each.private)).toHaveLength(changed);
  });

  test('lists 300 dates that are closed under the longest names', () => {
    const chain = givenARoom({ closures: closures('会'.repeat(60)) });
    const listed = { count: expect.toSatisfy((count: number) => count > 300), dates: { length: 300 } };

    expect(chain.refusal(longest())).toMatchObject(listed);
    expect(chain.ask(longest({ skipBlocked: true })).outcome).toMatchObject({ events: [{ skipped: listed }, {}] });
  });

  test('cannot gather skipped dates without end', () => {
    const chain = givenARoom({ closures: [{ name: 'Sold', start: '2032-01-01', end: '2999-01-01' }] });
    const series = chain.series(book(may(5, 10), may(5, 11), { roomId, repeat: everyDays(1, may(5, 10), 1) }));
    const results = [1, 2, 3, 4, 5, 6].map((round) => {
      const starts = [may(5, 10), ...everyDays(1, may(5, 10) + round * 1000 * DAY, 999).starts];
      return chain.result(change(series, { repeat: { rrule: 'A', starts }, replaces: ['title'], skipBlocked: true }));
    });

    expect(results.slice(4)).toEqual(['accepted', 'too-many-occurrences']);
    expect(chain.result(cancel(series))).toBe('accepted');
  });
});

describe('timers, which cannot be refused,', () => {
  test('fire for a thousand holds at once, with a full waitlist', () => {
    const chain = givenARoom();
    const series = chain.series(longest({ holdUntil: may(2) }));
    const waiting = fillWaitlist(chain);
    chain.now = may(2) + MINUTE;

    chain.ask({ type: 'Tick', roomId });

    expect([...new Set(series.statuses()), waiting()]).toEqual(['expired', 0]);
  });

  test('fit with the largest bookings that there can be', () => {
    const [count, time] = [9_999_999_999, 32_000_000_000_000];
    const value = `255-9999-${count}`;
    const booking: Required<Omit<Booking, 'checkedInAt' | 'cancelledIn'>> = {
      id: `AA${count}-5000`,
      seriesId: `AA${count}`,
      roomId,
      hotelId,
      start: time,
      end: time,
      holdUntil: time,
      status: 'expired',
      version: count,
      private: false,
      bookedBy: userId,
      bookedFor: userId,
      values: { title: value, customer: value, note: value },
      layout: 'classroom',
      attendees: 100_000,
      paid: true,
      waits: true,
      waitingSince: count,
      overrode: [...OVERRIDABLE_RULES],
      own: ownField.options,
      despite: Array.from({ length: MAX_DESPITE }, () => '会'.repeat(60)),
      sections: Array.from({ length: MAX_SECTIONS }, () => roomId),
      home: roomId,
      eventId: `AA${count}`,
      equipment: Array.from({ length: 20 }, () => ({ id: roomId, count: 100_000 })),
      importance: 'normal',
      doNotMove: true,
      limited: true,
    };
    const events = Array.from(
      { length: TOGETHER + Math.ceil(ROOM_FOR_OFFERS / JSON.stringify(booking).length) },
      () => ({ type: 'BookingExpired' as const, booking }),
    );
    const timer = { rules: 3, at: time, epoch: count, offset: count, timerOf: roomId };

    expect(bytesOf(recorded({ ...timer, outcome: { status: 'accepted', events } }))).toBeLessThan(MAX_DECISION_BYTES);
  });
});

test.each([
  [DEFAULT_PARTITIONS, 'pending'],
  [256, 'decision-too-large'],
])("a hotel's largest policy, sent to %i partitions, is %s", (partitions, result) => {
  const chain = givenARoom();
  const policy = { closures: closures('会'.repeat(60)), namedBookers: Array.from({ length: 100 }, () => userId) };
  const command = chain.command({ type: 'ChangeHotel', hotelId, changes: { policy } });
  const input = { offset: 99, time: chain.now, content: { command } };

  const decision = recorded(decide(chain.stateOf('directory'), input, { partitions, partitionOf: () => 0 }));

  expect(resultOf(decision)).toBe(result);
  expect(decision.sends?.filter((message) => bytesOf(message) > MAX_COMMAND_BYTES) ?? []).toEqual([]);
});
