import type { PolicyChanges } from '@roomlog/contracts';
import { describe, expect, test } from 'vitest';
import { givenAlder } from '../testing/alder.js';
import { may, MINUTE } from '../testing/chain.js';
import { book, cancel, change, MANAGER, MEMBER, OVERRIDE, step } from '../testing/requests.js';
import { conflictsOf } from './conflicts.js';

const closedOn = (day: number) => [{ name: 'Painting', start: `2031-05-${day}`, end: `2031-05-${day + 1}` }];
const meeting = (fields = {}) => book(may(12, 10), may(12, 12), fields);

describe('a new booking', () => {
  test.each<[PolicyChanges, PolicyChanges, object]>([
    [{ shortestMinutes: 120 }, { shortestMinutes: 121 }, { reason: 'too-short', minutes: 121 }],
    [{ longestMinutes: 120 }, { longestMinutes: 119 }, { reason: 'longer-than-allowed', minutes: 119 }],
    [{ noticeMinutes: 16_440 }, { noticeMinutes: 16_441 }, { reason: 'too-little-notice', earliest: may(12, 10, 1) }],
    [{ horizonDays: 11 }, { horizonDays: 10 }, { reason: 'too-far-ahead', days: 10, before: may(12) }],
    [{ bookableBy: 'desk' }, { bookableBy: 'manager' }, { reason: 'not-allowed-to-book', bookableBy: 'manager' }],
    [
      { bookableBy: 'manager', namedBookers: ['ann'] },
      { bookableBy: 'manager', namedBookers: ['bo'] },
      { reason: 'not-allowed-to-book' },
    ],
  ])('passes %j, and not %j', (lenient, strict, refusal) => {
    expect(givenAlder({ policy: lenient }).result(meeting())).toBe('accepted');
    expect(givenAlder({ policy: strict }).refusal(meeting())).toMatchObject(refusal);
  });

  test("has a horizon of the hotel's days", () => {
    const alder = givenAlder({ policy: { horizonDays: 0 } }, { timeZone: 'America/Chicago' });

    expect(alder.refusal(meeting())).toMatchObject({ before: may(1, 5) });
  });
});

describe("a room's policy", () => {
  test("overrides its hotel's field by field, until the field is unset", () => {
    const alder = givenAlder(
      { policy: { longestMinutes: 'none' } },
      { policy: { longestMinutes: 60, horizonDays: 20 } },
    );

    expect(alder.result(meeting())).toBe('accepted');
    expect(alder.result(meeting({ roomId: 'birch' }))).toBe('longer-than-allowed');
    expect(alder.result(book(may(25), may(26)))).toBe('too-far-ahead');
    alder.configure({ policy: { longestMinutes: null } });
    expect(alder.result(book(may(13), may(14)))).toBe('longer-than-allowed');
  });

  test("adds its closures to the hotel's, unless it ignores those", () => {
    const alder = givenAlder({ policy: { closures: closedOn(13) } }, { policy: { closures: closedOn(12) } });
    const results = () => [alder.result(meeting()), alder.result(book(may(13), may(14)))];

    expect(results()).toEqual(['closed', 'closed']);
    alder.configure({ policy: { ignoresHotelClosures: true } });
    expect(results()).toEqual(['accepted', 'closed']);
  });
});

describe('an override', () => {
  const strict = { policy: { closures: closedOn(12), longestMinutes: 60 } };

  test('takes a manager who asks for it, and keeps the rules and the reason', () => {
    const alder = givenAlder(strict);

    expect(alder.result(meeting({ override: true }))).toBe('longer-than-allowed');
    expect(alder.result(meeting(MANAGER))).toBe('longer-than-allowed');
    const booking = alder.booking(meeting({ ...OVERRIDE, attendees: 11 }));
    expect(booking.overrode).toEqual(['too-many-people', 'longer-than-allowed', 'closed']);
    expect(alder.ask(change(booking, { ...OVERRIDE, end: may(12, 13) }))).toMatchObject({
      value: expect.any(String),
      outcome: { events: [{ overrode: ['longer-than-allowed', 'closed'] }] },
    });
  });

  test('is never of a clash', () => {
    const alder = givenAlder({ ...strict, teardownMinutes: 30 });
    alder.ask(meeting(OVERRIDE));

    expect(alder.result(meeting(OVERRIDE))).toBe('room-taken');
    expect(alder.result(book(may(12, 12), may(12, 13), OVERRIDE))).toBe('room-taken');
  });

  test.each([
    ['as it is', {}],
    ['shortened', { start: may(12, 11) }],
    ['moved to an open day', { start: may(14, 10), end: may(14, 11) }],
  ])('lets the desk confirm the hold %s', (_, times) => {
    const alder = givenAlder(strict);
    const hold = alder.booking(meeting({ ...OVERRIDE, attendees: 11, holdUntil: may(5) }));

    expect(alder.result(change(hold, times))).toBe('accepted');
    expect(alder.result(step('ConfirmHold', hold))).toBe('accepted');
  });

  test('does not go along to another time', () => {
    const alder = givenAlder(strict);
    const booking = alder.booking(meeting(OVERRIDE));

    expect(alder.result(change(booking, { start: may(12, 14), end: may(12, 15) }))).toBe('closed');
    expect(alder.booking(change(booking, { start: may(14, 10), end: may(14, 11) })).overrode).toBeUndefined();
  });
});

describe('a booking that stands', () => {
  test.each<[string, PolicyChanges, object, string]>([
    ['renamed in a closure', { closures: closedOn(12) }, { replaces: ['title'] }, 'accepted'],
    ['shortened in a closure', { closures: closedOn(12) }, { start: may(12, 11) }, 'accepted'],
    ['lengthened in a closure', { closures: closedOn(12) }, { end: may(12, 13) }, 'closed'],
    ['lengthened, and still too short', { shortestMinutes: 240 }, { end: may(12, 13) }, 'accepted'],
    ['made shorter still', { shortestMinutes: 240 }, { end: may(12, 11) }, 'too-short'],
    ['shortened, and still too long', { longestMinutes: 30 }, { end: may(12, 11) }, 'accepted'],
    ['shortened beyond the horizon', { horizonDays: 1 }, { start: may(12, 11) }, 'accepted'],
    ['lengthened at short notice', { noticeMinutes: 50_000 }, { end: may(12, 13) }, 'accepted'],
    ['brought forward at short notice', { noticeMinutes: 50_000 }, { start: may(12, 9) }, 'too-little-notice'],
    ['moved away too late', { cancellationMinutes: 50_000 }, { start: may(13), end: may(14) }, 'too-late-to-cancel'],
    ['shortened too late', { cancellationMinutes: 50_000 }, { end: may(12, 11) }, 'too-late-to-cancel'],
    ['lengthened that late', { cancellationMinutes: 50_000 }, { end: may(12, 13) }, 'accepted'],
  ])('is %s under a new policy', (_, policy, changes, result) => {
    const alder = givenAlder();
    const booking = alder.booking(meeting());
    alder.configure({ policy });

    expect(alder.result(change(booking, changes))).toBe(result);
  });

  test('cannot pass the horizon by losing its start', () => {
    const alder = givenAlder({ policy: { horizonDays: 11 } });
    const booking = alder.booking(book(may(12), may(20, 12)));

    expect(alder.result(change(booking, { start: may(20, 10) }))).toBe('too-far-ahead');
  });

  test.each([
    ['at the deadline', 0, {}, MEMBER, 'accepted'],
    ['after it', MINUTE, {}, MEMBER, 'too-late-to-cancel'],
    ['after it, by an override', MINUTE, {}, OVERRIDE, 'accepted'],
    ['after it, as a mere hold', MINUTE, { holdUntil: may(13) }, MEMBER, 'accepted'],
  ])('is cancelled %s', (_, late, fields, asker, result) => {
    const alder = givenAlder({ policy: { cancellationMinutes: 120 } });
    const booking = alder.booking(meeting(fields));
    alder.now = may(12, 8) + late;

    expect(alder.result(cancel(booking, asker))).toBe(result);
  });

  test('outlasts new rules, which list it as a conflict', () => {
    const alder = givenAlder({ layouts: { theatre: { capacity: 50 } } });
    const booking = alder.booking(meeting({ layout: 'theatre', attendees: 40 }));
    alder.ask(book(may(12, 12), may(12, 13)));
    const conflicts = () => conflictsOf(alder.sheet, 'alder', booking).map(({ reason }) => reason);
    expect(conflicts()).toEqual([]);

    alder.configure({ layouts: {}, setupMinutes: 5, policy: { closures: closedOn(12) } });

    expect(conflicts()).toEqual(['closed', 'layout-not-offered', 'too-many-people', 'room-taken']);
    expect(alder.read(booking)).toEqual(booking);
  });
});

test('an override covers the closures that it met, and no later one', () => {
  const painting = { name: 'Painting', start: '2031-05-12', end: '2031-05-13' };
  const alder = givenAlder({ policy: { closures: [painting] } });
  const hold = alder.booking(book(may(12, 10), may(12, 11), { ...OVERRIDE, holdUntil: may(3) }));

  alder.configure({ policy: { closures: [painting, { ...painting, name: 'Flood' }] } });
  expect(alder.refusal(step('ConfirmHold', hold))).toMatchObject({ reason: 'closed', name: 'Flood' });
  alder.configure({ policy: { closures: [painting] } });
  expect(alder.result(step('ConfirmHold', hold))).toBe('accepted');
});
