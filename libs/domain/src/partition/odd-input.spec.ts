import { LAST_INSTANT, request as requestSchema } from '@roomlog/contracts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { takesRoom } from '../booking/status.js';
import { givenAlder, type Alder } from '../testing/alder.js';
import { DAY, may } from '../testing/chain.js';
import { expectToFoldAgain } from '../testing/folding.js';
import { Dice, scripts, search } from '../testing/random-requests.js';
import { book, cancel, change, everyDays } from '../testing/requests.js';

const HOUR = DAY / 24;
const INSTANTS = [0, 1, may(1), may(5, 10), may(6, 10), Date.UTC(2031, 9, 26, 0, 30), Date.UTC(2032, 2, 27, 1, 30)];
const STEPS = ['CancelBooking', 'RestoreBooking', 'ConfirmHold', 'ApproveRequest'] as const;

/** What any program may produce, though no site would. */
function oddRequest(dice: Dice, { state }: Alder) {
  const instant = () => dice.oneOf(...INSTANTS, LAST_INSTANT - 2 * HOUR, LAST_INSTANT);
  const start = instant();
  const end = dice.below(4) ? Math.min(start + dice.oneOf(1, HOUR, HOUR, DAY), LAST_INSTANT) : instant();
  const wall = () => dice.oneOf(instant(), start + DAY, start + 2 * DAY, start - DAY, -LAST_INSTANT, 2 * LAST_INSTANT);
  const starts = Array.from({ length: 1 + dice.below(4) }, wall);
  const repeat = {
    rrule: dice.oneOf('X', 'BYHOUR'),
    starts: dice.below(3) ? [...new Set(starts)].toSorted((a, b) => a - b) : starts,
    ...dice.maybe(3, { horizon: wall() }),
  };
  const flags = { roomId: 'alder', standing: dice.oneOf('member', 'manager', 'manager'), override: true };
  const more = {
    skipBlocked: dice.below(3) > 0,
    ...dice.maybe(6, { holdUntil: instant() }),
    ...dice.maybe(2, { repeat }),
  };
  const bookingId = dice.oneOf(...state.bookings.all().keys(), ...state.series.all().keys(), 'B000001-1');
  const scoped = { ...flags, bookingId, scope: dice.oneOf('this', 'following', 'all') };
  return dice.oneOf<object>(
    { type: 'BookRoom', ...flags, start, end, waitlist: true, ...more },
    { type: 'ChangeBooking', ...scoped, start, end, ...more },
    { type: 'ChangeBooking', ...scoped, ...dice.oneOf({ start }, { end }, { replaces: ['note', 'note'] }), ...more },
    { type: dice.oneOf(...STEPS), ...scoped, skipBlocked: true },
    dice.oneOf<object>(
      { type: 'ExtendBooking', ...flags, bookingId, minutes: 1440 },
      { type: dice.oneOf('CheckIn', 'EndEarly', 'ReleaseNoShow'), roomId: 'alder', bookingId, mayBackdate: true },
      { type: 'OpenDraft', roomId: 'alder', start, end, mayBackdate: true },
    ),
  );
}

const options = search(8, 60);

// The chain checks each decision against its schema.
test(`odd requests get valid decisions, and book nothing twice (seed ${options.seed})`, () => {
  const zone = fc.constantFrom('Europe/Berlin', 'Pacific/Kiritimati', 'Pacific/Pago_Pago');
  const closures = [
    { name: 'First', start: '0000-01-01', end: '1970-01-01T00:01' },
    { name: 'Last', start: '9998-12-30', end: '9998-12-31T23:59', yearly: true },
  ];

  const property = fc.property(scripts(80), zone, fc.boolean(), (script, timeZone, approval) => {
    const alder = givenAlder({ setupMinutes: 1, policy: { approval, checkInMinutes: 1, closures } }, { timeZone });
    for (const numbers of script) alder.ask(requestSchema.parse(oddRequest(new Dice(numbers), alder)));

    const taken = [...alder.state.bookings.all().values()].filter(takesRoom).toSorted((a, b) => a.start - b.start);
    expect(taken.filter(({ start, end }, index) => end <= start || end > (taken[index + 1]?.start ?? end))).toEqual([]);
    expectToFoldAgain(alder, script.length);
  });
  fc.assert(property, options);
});

test('a pattern cannot be pushed off the calendar by way of a cancelled occurrence', () => {
  const alder = givenAlder();
  const repeat = { ...everyDays(1, may(5), 2), starts: [may(5), may(6), LAST_INSTANT - DAY] };
  const series = alder.series(book(may(5), may(5, 1), { repeat }));
  alder.ask(cancel(series.nth(3)));
  const last = { start: LAST_INSTANT - DAY, end: LAST_INSTANT };

  expect(alder.result(change(series.nth(2), { ...last, scope: 'following' }))).toBe('accepted');
  alder.ask(cancel(series.nth(2)));
  expect(alder.result(change(series.nth(1), { ...last, scope: 'all' }))).toBe('time-does-not-exist');
});
