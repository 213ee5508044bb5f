import type { Booking, Request } from '@roomlog/contracts';
import { describe, expect, test } from 'vitest';
import { givenAlder } from '../testing/alder.js';
import { may, MINUTE } from '../testing/chain.js';
import { book, cancel, change, draft, everyDays, MANAGER, MEMBER, step, stepsIn } from '../testing/requests.js';
import { MAX_WAITING, placeOf } from './waitlist.js';

const wait = (from: number, to: number) => book(may(7, from), may(7, to), { waitlist: true });

function givenATakenDay(room: Parameters<typeof givenAlder>[0] = {}) {
  const alder = givenAlder(room);
  return { alder, day: alder.booking(book(may(7, 8), may(7, 18))) };
}

describe('joining', () => {
  test('happens only for a single booking that passes all but the clash', () => {
    const { alder } = givenATakenDay();

    expect(alder.booking(wait(10, 12)).status).toBe('waiting');
    expect(alder.booking(wait(18, 19))).toMatchObject({ status: 'confirmed' });
    expect(alder.result({ ...wait(10, 12), attendees: 11 })).toBe('too-many-people');
    expect(alder.result({ ...wait(10, 12), repeat: everyDays(1, may(7, 10), 2) })).toBe('series-blocked');
  });

  test('gives a place among those who want the same time, which a new time loses and a new title keeps', () => {
    const { alder } = givenATakenDay();
    const entries = [wait(10, 12), wait(14, 15), wait(11, 13)].map((request) => alder.booking(request));
    const places = () => entries.map((entry) => placeOf(alder.read(entry), alder.room.diary));

    alder.ask(change(entries[0]!, { replaces: ['title'] }));
    expect(places()).toEqual([1, 1, 2]);
    alder.ask(change(entries[0]!, { start: may(7, 9) }));
    expect(places()).toEqual([2, 1, 1]);
  });

  test('ends when the list is full', () => {
    const { alder } = givenATakenDay();
    for (let count = 0; count < MAX_WAITING; count++) alder.ask(wait(10, 12));

    expect(alder.result(wait(10, 12))).toBe('waitlist-full');
  });

  test('lapses a quarter of an hour after the start', () => {
    const { alder } = givenATakenDay();
    const entry = alder.booking(wait(10, 12));

    alder.tickAt(may(7, 10, 15) - 1);
    expect(alder.statuses(entry)).toEqual(['waiting']);
    alder.tickAt(may(7, 10, 15));
    expect(alder.statuses(entry)).toEqual(['expired']);
  });
});

describe('freed time', () => {
  test('goes to the first entries that fit, in the same decision', () => {
    const { alder, day } = givenATakenDay();
    alder.ask(book(may(7, 18), may(7, 19)));
    const [, second, , fourth] = [wait(9, 19), wait(13, 15), wait(12, 14), wait(9, 10)].map((each) =>
      alder.booking(each),
    );

    expect(stepsIn(alder.ask(cancel(day)))).toEqual([
      ['BookingCancelled', day.id],
      ['SlotOffered', second?.id],
      ['SlotOffered', fourth?.id],
    ]);
  });

  test.each<[string, (day: Booking) => Request]>([
    ['a move', (day) => change(day, { start: may(8), end: may(9) })],
    ['shortening', (day) => change(day, { end: may(7, 13) })],
    ['ending early', (day) => step('EndEarly', day)],
    ['a no-show', (day) => step('ReleaseNoShow', day)],
  ])('comes from %s', (_, free) => {
    const { alder, day } = givenATakenDay({ policy: { checkInMinutes: 15 } });
    const entry = alder.booking(wait(14, 15));
    alder.now = may(7, 9);

    expect(stepsIn(alder.ask(free(day))).at(-1)).toEqual(['SlotOffered', entry.id]);
  });

  test.each<[string, Request, (taker: Booking) => Request]>([
    ['a closed draft', draft(may(7, 9), may(7, 11)), () => ({ type: 'CloseDraft', roomId: 'alder' })],
    ['a draft that is booked elsewhere', draft(may(7, 9), may(7, 11)), () => book(may(8), may(9))],
    [
      'a plainer layout',
      book(may(7, 8), may(7, 10), { layout: 'banquet' }),
      (taker) => change(taker, { layout: null }),
    ],
    [
      'a cancelled series',
      book(may(7), may(8), { repeat: everyDays(1, may(7), 3) }),
      (taker) => cancel(taker, { scope: 'all' }),
    ],
    [
      'a shorter rule',
      book(may(6), may(7), { repeat: everyDays(1, may(6), 3) }),
      (taker) => change(taker, { scope: 'all', repeat: everyDays(1, may(6), 1) }),
    ],
  ])('comes from %s', (_, take, free) => {
    const alder = givenAlder({ layouts: { banquet: { capacity: 50, teardownMinutes: 60 } } });
    const taker = alder.booking(take);
    alder.result(wait(10, 12), 'bo');
    const [entry] = alder.room.diary.waitlist.keys();

    expect(stepsIn(alder.ask(free(taker))).at(-1)).toEqual(['SlotOffered', entry]);
  });

  test('comes from a shortened buffer, before any newcomer is heard', () => {
    const { alder } = givenATakenDay({ teardownMinutes: 30 });
    const entry = alder.booking(wait(18, 19));

    alder.configure({ teardownMinutes: 0 });

    expect(alder.result(book(entry.start, entry.end))).toBe('room-taken');
    expect(alder.statuses(entry)).toEqual(['held']);
  });

  test('is not offered while the room is closed, even by a manager, but once it opens again', () => {
    const { alder, day } = givenATakenDay();
    const entry = alder.booking(wait(10, 12));
    alder.configure({ policy: { closures: [{ name: 'Painting', start: '2031-05-07', end: '2031-05-08' }] } });

    alder.ask(cancel(day, { ...MANAGER, override: true }));
    expect(alder.statuses(entry)).toEqual(['waiting']);
    alder.configure({ policy: { closures: null } });
    alder.tickAt(alder.now);
    expect(alder.statuses(entry)).toEqual(['held']);
  });

  test('is offered to an entry that moves into it', () => {
    const { alder } = givenATakenDay();
    const entry = alder.booking(wait(10, 12));

    alder.ask(change(entry, { start: may(8), end: may(9) }));

    expect(alder.statuses(entry)).toEqual(['held']);
  });
});

describe('an offer', () => {
  function givenAnOffer(now = may(1)) {
    const { alder, day } = givenATakenDay({ policy: { offerMinutes: 60 } });
    const [first, second] = [alder.booking(wait(10, 12)), alder.booking(wait(10, 12))];
    alder.now = now;
    alder.ask(cancel(day));
    return { alder, first, second };
  }

  test.each([
    ['as long as the policy says', may(2), may(2, 1)],
    ['to the start', may(7, 9, 30), may(7, 10)],
    ['a quarter of an hour, if the start is nearer', may(7, 9, 55), may(7, 10, 10)],
  ])('lasts %s', (_, now, holdUntil) => {
    const { alder, first } = givenAnOffer(now);

    expect(alder.read(first)).toMatchObject({ status: 'held', holdUntil });
  });

  test('that lapses in an outage goes to the next for its whole time', () => {
    const { alder, first, second } = givenAnOffer();

    alder.tickAt(may(4));

    expect(alder.statuses(first, second)).toEqual(['expired', 'held']);
    expect(alder.read(second).holdUntil).toBe(may(4) + 60 * MINUTE);
  });

  test('that is turned down goes to the next, and is restored to the back', () => {
    const { alder, first, second } = givenAnOffer();

    alder.ask(cancel(first));
    alder.ask(step('RestoreBooking', first));

    expect(alder.statuses(first, second)).toEqual(['waiting', 'held']);
    expect(alder.read(first).waitingSince).toBe(alder.state.number);
  });

  test('is lengthened by staff alone, and is the only entry that can be confirmed', () => {
    const { alder, first, second } = givenAnOffer();

    expect(alder.result(change(first, { ...MEMBER, holdUntil: may(3) }))).toBe('offer-is-fixed');
    expect(alder.result(change(first, { holdUntil: may(3) }))).toBe('accepted');
    expect(alder.refusal(step('ConfirmHold', second))).toEqual({ reason: 'wrong-status', status: 'waiting' });
    expect(alder.booking(step('ConfirmHold', first, MEMBER))).not.toHaveProperty('waits');
  });
});
