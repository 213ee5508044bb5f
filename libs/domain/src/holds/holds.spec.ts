import { describe, expect, test } from 'vitest';
import { nextTimer } from '../partition/follow-ups.js';
import { givenAlder } from '../testing/alder.js';
import { DAY, may, MINUTE } from '../testing/chain.js';
import { book, bookingIn, cancel, change, draft, MANAGER, resultOf, step } from '../testing/requests.js';

function givenAHold(holdUntil = may(3)) {
  const alder = givenAlder();
  return { alder, hold: alder.booking(book(may(7, 10), may(7, 12), { holdUntil })) };
}

describe('a hold', () => {
  test('takes the room up to its date, and expires in a decision of its own before the next command', () => {
    const { alder, hold } = givenAHold();
    alder.now = may(3) - 1;
    expect(alder.result(book(hold.start, hold.end))).toBe('room-taken');

    alder.now = may(3);

    expect(alder.result(book(hold.start, hold.end))).toBe('accepted');
    expect(alder.histories[1]?.at(-2)).toMatchObject({
      timerOf: 'alder',
      outcome: { events: [{ type: 'BookingExpired', booking: { id: hold.id, status: 'expired' } }] },
    });
  });

  test.each([
    [may(3) - 1, 'accepted', 'confirmed'],
    [may(3), 'hold-expired', 'expired'],
  ])('is confirmed at %i: %s', (now, result, status) => {
    const { alder, hold } = givenAHold();
    alder.now = now;

    expect(alder.result(step('ConfirmHold', hold))).toBe(result);
    expect(alder.statuses(hold)).toEqual([status]);
    expect(nextTimer(alder.state)).toBeUndefined();
  });

  test('is confirmed once, and not into a new closure', () => {
    const { alder, hold } = givenAHold();
    alder.configure({ policy: { closures: [{ name: 'Painting', start: '2031-05-07', end: '2031-05-08' }] } });
    expect(alder.result(step('ConfirmHold', hold))).toBe('closed');
    alder.configure({ policy: { closures: null, noticeMinutes: 50_000 } });

    expect(alder.booking(step('ConfirmHold', hold))).not.toHaveProperty('holdUntil');
    expect(alder.ask(step('ConfirmHold', hold)).outcome).toEqual({ status: 'accepted', events: [] });
    expect(alder.result(change(hold, { holdUntil: may(4) }))).toBe('wrong-status');
  });

  test('has a timer that follows its date and its end, and goes with it', () => {
    const { alder, hold } = givenAHold();
    const dueAfter = (request: Parameters<typeof alder.ask>[0]) => alder.ask(request) && nextTimer(alder.state)?.due;

    expect(dueAfter(change(hold, { holdUntil: may(4) }))).toBe(may(4));
    expect(dueAfter(change(hold, { holdUntil: may(20) }))).toBe(hold.end);
    expect(dueAfter(change(hold, { end: may(8) }))).toBe(may(8));
    expect(dueAfter(cancel(hold))).toBeUndefined();
  });

  test('needs a date to come', () => {
    const { alder, hold } = givenAHold();

    expect(alder.result(book(may(8), may(9), { holdUntil: alder.now }))).toBe('hold-in-the-past');
    expect(alder.result(change(hold, { holdUntil: alder.now }))).toBe('hold-in-the-past');
  });
});

describe('timers', () => {
  test('are not fired by a wild broker clock, a message or an unreadable record', () => {
    const { alder, hold } = givenAHold();
    const command = alder.command(book(may(8), may(9)));
    alder.now += 5000 * DAY;

    expect(resultOf(alder.submit(command))).toBe('late');
    alder.configure({ capacity: 5 });
    alder.take(1, { unusable: { reason: 'unreadable', sha256: '', problem: 'not JSON' } });
    alder.tickAt(may(2));

    expect(alder.statuses(hold)).toEqual(['held']);
  });

  test('that are due wait for a command that is in time', () => {
    const { alder, hold } = givenAHold();
    alder.now = may(4);

    expect(resultOf(alder.submit(alder.command(step('ConfirmHold', hold), { deadline: may(4) - 1 })))).toBe('late');
    expect(alder.statuses(hold)).toEqual(['held']);
  });

  test('go by the right time once a clock that ran ahead is set back', () => {
    const alder = givenAlder();
    alder.tickAt(may(20));
    alder.now = may(1);
    const hold = alder.booking(book(may(7), may(8), { holdUntil: may(3) }));

    alder.tickAt(may(2));

    expect(alder.statuses(hold)).toEqual(['held']);
  });

  test("of all of a partition's rooms fire in order", () => {
    const { alder, hold } = givenAHold();
    const earlier = alder.booking(book(may(7), may(8), { roomId: 'cedar', holdUntil: may(2) }));
    const later = alder.booking(book(may(8), may(9), { roomId: 'cedar', holdUntil: may(4) }));

    alder.tickAt(may(5));

    expect(alder.histories[1]?.slice(-4, -1).map((timer) => bookingIn(timer).id)).toEqual([
      earlier.id,
      hold.id,
      later.id,
    ]);
  });
});

describe('a draft', () => {
  const slot = [may(7, 10), may(7, 12)] as const;

  test('keeps others out for five minutes from each call, and leaves nothing behind', () => {
    const alder = givenAlder();
    alder.ask(draft(...slot));
    alder.now += 4 * MINUTE;
    alder.ask(draft(...slot));

    alder.now += 5 * MINUTE - 1;
    expect([alder.result(book(...slot), 'bo'), alder.result(draft(...slot), 'bo')]).toEqual([
      'room-taken',
      'room-taken',
    ]);
    alder.now += 1;
    expect(alder.result(book(...slot), 'bo')).toBe('accepted');
    expect(alder.state.bookings.all().size).toBe(1);
  });

  test.each([
    ['closed', { type: 'CloseDraft', roomId: 'alder' } as const, 'accepted'],
    ['moved', draft(may(8), may(9)), 'accepted'],
    ['replaced by a booking', book(may(7, 11), may(7, 13)), 'accepted'],
    ['kept if its move is refused', draft(may(9), may(8)), 'room-taken'],
    ['kept if its booking is refused', book(...slot, { attendees: 11 }), 'room-taken'],
  ])('is %s', (_, request, result) => {
    const alder = givenAlder();
    alder.ask(draft(...slot));

    alder.ask(request);

    expect(alder.result(book(may(7, 10), may(7, 11)), 'bo')).toBe(result);
  });

  test('is no booking to anyone, and only its owner closes it', () => {
    const alder = givenAlder();
    const kept = alder.booking(draft(...slot));

    alder.result({ type: 'CloseDraft', roomId: 'alder' }, 'bo');

    expect(alder.result(cancel(kept))).toBe('not-found');
    expect(alder.statuses(kept)).toEqual(['draft']);
  });

  test('follows the policy, unless a manager could override that', () => {
    const alder = givenAlder({ policy: { longestMinutes: 60 } });

    expect([alder.result(draft(...slot)), alder.result(draft(...slot, MANAGER))]).toEqual([
      'longer-than-allowed',
      'accepted',
    ]);
  });
});
