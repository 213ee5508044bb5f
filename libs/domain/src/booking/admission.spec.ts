import { describe, expect, test } from 'vitest';
import { givenAlder } from '../testing/alder.js';
import { may } from '../testing/chain.js';
import { book, cancel, change, MANAGER, MEMBER, step } from '../testing/requests.js';

const meeting = (fields = {}) => book(may(7, 10), may(7, 12), fields);

describe('approval', () => {
  function givenTwoRequests(fields = {}) {
    const alder = givenAlder({ policy: { approval: true } });
    return { alder, first: alder.booking(meeting()), second: alder.booking(meeting({ ...MEMBER, ...fields })) };
  }

  test("requests do not take the room, and a manager's booking needs none", () => {
    const { alder, first, second } = givenTwoRequests();

    expect(alder.statuses(first, second, alder.booking(meeting(MANAGER)))).toEqual([
      'requested',
      'requested',
      'confirmed',
    ]);
    expect(alder.result(meeting())).toBe('room-taken');
  });

  test.each(['ApproveRequest', 'DeclineRequest'] as const)('%s takes a manager, and happens once', (type) => {
    const { alder, first } = givenTwoRequests();

    const results = [{}, MANAGER, MANAGER].map((asker) => alder.result(step(type, first, asker)));

    expect(results).toEqual(['needs-approval', 'accepted', 'wrong-status']);
    expect(alder.result(step('ConfirmHold', alder.booking(book(may(8), may(9)))))).toBe('wrong-status');
  });

  test.each([
    ['clashes', {}, {}, 'requested'],
    ['waits, if it asked to', { waitlist: true }, {}, 'waiting'],
    ['waits, if the manager says so', {}, { waitlist: true }, 'waiting'],
  ])('the second to be approved %s', (_, asked, said, status) => {
    const { alder, first, second } = givenTwoRequests(asked);

    alder.ask(step('ApproveRequest', first, MANAGER));
    alder.ask(step('ApproveRequest', second, { ...MANAGER, ...said }));

    expect(alder.statuses(first, second)).toEqual(['confirmed', status]);
  });

  test('a request with a decision date is approved as a hold', () => {
    const { alder, second } = givenTwoRequests({ holdUntil: may(3) });

    expect(alder.booking(step('ApproveRequest', second, MANAGER))).toMatchObject({ status: 'held', holdUntil: may(3) });
  });

  test('a request expires at its decision date or its end', () => {
    const { alder, first, second } = givenTwoRequests({ holdUntil: may(3) });

    alder.tickAt(may(7, 11));
    expect(alder.statuses(first, second)).toEqual(['requested', 'expired']);
    alder.tickAt(may(7, 12));
    expect(alder.statuses(first)).toEqual(['expired']);
  });

  test('only a manager moves or lengthens what was approved', () => {
    const { alder, first } = givenTwoRequests();
    expect(alder.booking(change(first, { end: may(7, 13) })).status).toBe('requested');
    alder.ask(step('ApproveRequest', first, MANAGER));

    expect(alder.result(change(first, { start: may(7, 9) }))).toBe('needs-approval');
    expect(alder.result(step('ExtendBooking', first, { minutes: 5 }))).toBe('needs-approval');
    expect(alder.result(change(first, { end: may(7, 11) }))).toBe('accepted');
    expect(alder.result(change(first, { ...MANAGER, start: may(7, 9) }))).toBe('accepted');
  });

  test('cancelling and restoring is no way round it, and keeps what was asked for', () => {
    const { alder, second } = givenTwoRequests({ waitlist: true, holdUntil: may(3) });
    alder.ask(cancel(second));

    expect(alder.booking(step('RestoreBooking', second, MEMBER))).toEqual({ ...second, version: 3 });
  });

  test('what was declined cannot be restored', () => {
    const { alder, first } = givenTwoRequests();
    alder.ask(step('DeclineRequest', first, MANAGER));

    expect(alder.refusal(step('RestoreBooking', first))).toEqual({ reason: 'wrong-status', status: 'declined' });
  });
});

describe('restoring', () => {
  function givenACancellation(fields = {}) {
    const alder = givenAlder();
    const booking = alder.booking(meeting(fields));
    alder.ask(cancel(booking));
    return { alder, booking, restore: step('RestoreBooking', booking) };
  }

  test('brings a booking back as it was, once', () => {
    const { alder, booking, restore } = givenACancellation({ private: true, bookedFor: 'bo', paid: true });

    expect(alder.booking(restore)).toEqual({ ...booking, version: 3 });
    expect([alder.result(restore), alder.result(meeting())]).toEqual(['wrong-status', 'room-taken']);
  });

  test("needs the slot, today's policy, and a meeting that is not over", () => {
    const { alder, restore } = givenACancellation();
    const rival = alder.booking(book(may(7, 11), may(7, 13)));
    expect(alder.result(restore)).toBe('room-taken');

    alder.ask(cancel(rival));
    alder.configure({ policy: { horizonDays: 1 } });
    expect(alder.result(restore)).toBe('too-far-ahead');

    alder.now = may(7, 12);
    expect(alder.result(restore)).toBe('in-the-past');
  });

  test.each([
    ['held before its date', may(2), 'held'],
    ['confirmed after it', may(3), 'confirmed'],
  ])('makes a hold %s', (_, now, status) => {
    const { alder, restore } = givenACancellation({ holdUntil: may(3) });
    alder.now = now;

    expect(alder.booking(restore).status).toBe(status);
  });
});
