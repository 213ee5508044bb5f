import type { Closure, Opening } from '@roomlog/contracts';
import { describe, expect, test } from 'vitest';
import { givenAlder } from '../testing/alder.js';
import { may } from '../testing/chain.js';
import { book } from '../testing/requests.js';

const at = (time: string) => Date.parse(`${time}Z`);

describe('opening hours', () => {
  const office: Opening[] = [
    { days: ['mon', 'tue'], from: '13:00', to: '18:00' },
    { days: ['mon'], from: '08:00', to: '12:00' },
  ];
  const nights: Opening[] = [{ days: ['sun'], from: '20:00', to: '03:00' }];
  const joined: Opening[] = [
    { days: ['mon'], from: '18:00', to: '24:00' },
    { days: ['tue'], from: '00:00', to: '00:00' },
  ];

  test.each([
    ['from opening to closing', office, may(5, 8), may(5, 12), 'accepted'],
    ['a minute before opening', office, may(5, 7, 59), may(5, 12), 'outside-opening-hours'],
    ['a minute after closing', office, may(5, 13), may(5, 18, 1), 'outside-opening-hours'],
    ['through a break', office, may(5, 11), may(5, 14), 'outside-opening-hours'],
    ['on a day without hours', office, may(9, 14), may(9, 15), 'outside-opening-hours'],
    ['through a night', nights, may(4, 22), may(5, 3), 'accepted'],
    ['in the small hours of a night', nights, may(5, 1), may(5, 2), 'accepted'],
    ['in the small hours before it', nights, may(4, 1), may(4, 2), 'outside-opening-hours'],
    ['across 24:00, into a whole day', joined, may(5, 18), may(7), 'accepted'],
    ['beyond that day', joined, may(6, 23), may(7, 1), 'outside-opening-hours'],
  ])('a booking %s', (_, openingHours, start, end, result) => {
    expect(givenAlder({ policy: { openingHours } }).result(book(start, end))).toBe(result);
  });

  test('a refusal gives the whole gap', () => {
    const refusal = givenAlder({ policy: { openingHours: office } }).refusal(book(may(5, 17), may(5, 19)));

    expect(refusal).toEqual({ reason: 'outside-opening-hours', start: may(5, 18), end: may(6, 13) });
  });

  test.each([
    ['2031-10-19T06:00', '2031-10-19T16:00'],
    ['2031-10-26T07:00', '2031-10-26T17:00'],
    ['2032-03-28T06:00', '2032-03-28T16:00'],
  ])("follow the hotel's clocks, and so are %sZ to %sZ", (opens, closes) => {
    const openingHours: Opening[] = [{ days: ['sun'], from: '08:00', to: '18:00' }];
    const alder = givenAlder({ policy: { openingHours } }, { timeZone: 'Europe/Berlin' });

    expect(alder.result(book(at(opens) - 1, at(closes)))).toBe('outside-opening-hours');
    expect(alder.result(book(at(opens), at(closes) + 1))).toBe('outside-opening-hours');
    expect(alder.result(book(at(opens), at(closes)))).toBe('accepted');
  });

  test.each([
    ['eight hours when the clocks go back', '2031-10-25T20:00', '2031-10-26T04:00'],
    ['six when they go forward', '2032-03-27T21:00', '2032-03-28T03:00'],
  ])('a night from 22:00 to 05:00 has %s', (_, opens, closes) => {
    const openingHours: Opening[] = [{ days: ['sat'], from: '22:00', to: '05:00' }];
    const alder = givenAlder({ policy: { openingHours } }, { timeZone: 'Europe/Berlin' });

    expect(alder.result(book(at(opens), at(closes) + 1))).toBe('outside-opening-hours');
    expect(alder.result(book(at(opens), at(closes)))).toBe('accepted');
  });
});

describe('closures', () => {
  const yearly = (start: string, end: string): Closure => ({ name: 'Holiday', start, end, yearly: true });
  const once = { name: 'Painting', start: '2031-06-02T14:00', end: '2031-06-04' };
  const newYear = yearly('2030-12-30', '2031-01-03');

  test.each([
    ['up to a closure', once, '2031-06-02T13:00', 'accepted'],
    ['into it', once, '2031-06-02T13:01', 'closed'],
    ['from its end', once, '2031-06-04T00:00', 'accepted'],
    ['a year after it', once, '2032-06-03T10:00', 'accepted'],
    ['before New Year', newYear, '2034-12-30T10:00', 'closed'],
    ['after New Year', newYear, '2035-01-02T10:00', 'closed'],
    ['once that is over', newYear, '2035-01-03T00:00', 'accepted'],
    ['on 29 February', yearly('2028-02-29', '2028-03-01'), '2032-02-29T10:00', 'closed'],
    ['on 1 March, in its place', yearly('2028-02-29', '2028-03-01'), '2033-03-01T10:00', 'accepted'],
    ['on 1 March, at its hours', yearly('2028-02-29T09:00', '2028-02-29T14:00'), '2033-03-01T10:00', 'accepted'],
    ['on 1 March, after its night', yearly('2028-02-28T20:00', '2028-02-29T06:00'), '2033-03-01T02:00', 'accepted'],
    ['on 1 March, which it runs into', yearly('2028-02-29T12:00', '2028-03-02'), '2033-03-01T10:00', 'closed'],
  ])('an hour %s', (_, closure, start, result) => {
    const alder = givenAlder({ policy: { closures: [closure] } });

    expect(alder.result(book(at(start), at(start) + 3_600_000))).toBe(result);
  });

  test("a refusal names the closure, with that year's dates in the hotel's time", () => {
    const alder = givenAlder({}, { timeZone: 'Europe/Berlin', policy: { closures: [newYear] } });

    expect(alder.refusal(book(at('2032-12-01T00:00'), at('2033-02-01T00:00')))).toEqual({
      reason: 'closed',
      name: 'Holiday',
      start: at('2032-12-29T23:00'),
      end: at('2033-01-02T23:00'),
    });
  });
});
