import { WEEKDAYS, type Policy } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { givenAlder } from '../testing/alder.js';
import { aRoom, may } from '../testing/chain.js';
import { book, resultOf } from '../testing/requests.js';
import { deskDayOf } from './desk-day.js';

const daily = (...hours: [from: string, to: string][]): Policy => ({
  openingHours: hours.map(([from, to]) => ({ days: [...WEEKDAYS], from, to })),
});

function givenADesk(policy: Policy = {}, timeZone = 'UTC') {
  const chain = givenAlder({}, { timeZone, policy });
  chain.settle({ type: 'CreateRoom', room: { ...aRoom('desk'), desk: true } });
  const { rules } = chain.stateOf('desk').rooms.get('desk')!;
  return {
    /** Its start, its noon and its end, in UTC. */
    dayOf: (date = '2031-05-05') => {
      const { from, noon, to } = deskDayOf(rules, Date.parse(date));
      return [from, noon, to].map((instant) => new Date(instant).toISOString().slice(8, 16));
    },
    take: (start: number, end: number) => resultOf({ outcome: chain.settle(book(start, end, { roomId: 'desk' }))! }),
  };
}

test('without opening hours, a day runs from eight to six and is halved at one', () => {
  expect(givenADesk().dayOf()).toEqual(['05T08:00', '05T13:00', '05T18:00']);
});

test('a gap for lunch does not keep anyone from having the whole day', () => {
  const { dayOf, take } = givenADesk(daily(['14:00', '17:30'], ['09:00', '12:00']));

  expect(dayOf()).toEqual(['05T09:00', '05T13:00', '05T17:30']);
  expect(take(may(5, 9), may(5, 17, 30))).toBe('accepted');
});

test.each([
  ['07:00', '12:00', ['05T07:00', '05T12:00', '05T12:00']],
  ['15:00', '20:00', ['05T15:00', '05T15:00', '05T20:00']],
  ['09:00', '02:00', ['05T09:00', '05T13:00', '06T00:00']],
])('the hours %s to %s give the halves that they have, within one day', (from, to, day) => {
  expect(givenADesk(daily([from, to])).dayOf()).toEqual(day);
});

test("on the days when the clocks change, the halves follow the hotel's clocks", () => {
  const { dayOf, take } = givenADesk(daily(['00:00', '24:00']), 'Europe/Berlin');

  expect(dayOf('2031-03-30')).toEqual(['29T23:00', '30T11:00', '30T22:00']);
  expect(dayOf('2031-10-26')).toEqual(['25T22:00', '26T12:00', '26T23:00']);
  expect(take(Date.parse('2031-10-25T22:00Z'), Date.parse('2031-10-26T23:00Z'))).toBe('accepted');
});

test('an opening at a time that the clocks skip begins after the gap', () => {
  const { dayOf } = givenADesk(daily(['02:30', '18:00']), 'Europe/Berlin');

  expect(dayOf('2031-03-30')).toEqual(['30T01:30', '30T11:00', '30T16:00']);
});

test('a day without an opening cannot be had', () => {
  const { take } = givenADesk({ openingHours: [{ days: WEEKDAYS.slice(0, 5), from: '08:00', to: '18:00' }] });

  expect([take(may(9, 8), may(9, 18)), take(may(10, 8), may(10, 18))]).toEqual(['accepted', 'outside-opening-hours']);
});
