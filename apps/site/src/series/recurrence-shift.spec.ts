import { DAY } from '@roomlog/domain';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expandRule, shiftRule } from './recurrence.js';

const ZONE = 'Europe/Berlin';

test.each([
  ['FREQ=WEEKLY;BYDAY=MO,SU;UNTIL=20311231', 1, 'FREQ=WEEKLY;BYDAY=TU,MO;UNTIL=20320101'],
  ['FREQ=WEEKLY;INTERVAL=2;BYDAY=MO,SU', -8, 'FREQ=WEEKLY;INTERVAL=2;BYDAY=SU,SA;WKST=SU'],
  ['FREQ=DAILY;COUNT=3', 3, 'FREQ=DAILY;COUNT=3'],
  ['FREQ=MONTHLY', 1, undefined],
  ['FREQ=WEEKLY;BYMONTH=5', 1, undefined],
  ['FREQ=DAILY;BYMONTHDAY=5', 1, undefined],
  ['FREQ=DAILY;UNTIL=29991231', 1, undefined],
  ['FREQ=DAILY;UNTIL=20311025T070000Z', 2, undefined],
])('%s moved by %i days is %s', (rule, days, shifted) => {
  expect(shiftRule(rule, days)).toBe(shifted);
});

test('given the zone, an UNTIL in UTC keeps its local time over a clock change', () => {
  expect(shiftRule('FREQ=DAILY;UNTIL=20311025T070000Z', 2, ZONE)).toBe('FREQ=DAILY;UNTIL=20311027T090000');
});

test('every occurrence moves by just that many days', () => {
  const rules = fc
    .tuple(
      fc.constantFrom('FREQ=DAILY', 'FREQ=WEEKLY'),
      fc.constantFrom('', ';INTERVAL=2', ';INTERVAL=3;WKST=TH'),
      fc.constantFrom('', ';BYDAY=MO,SU', ';BYDAY=TU,FR,SA;BYSETPOS=-1'),
      fc.constantFrom(';COUNT=9', ';UNTIL=20311025', ';UNTIL=20311025T090000', ';UNTIL=20311025T070000Z'),
    )
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(rules, fc.integer({ min: 1, max: 7 }), fc.integer({ min: -20, max: 20 }), (rule, day, days) => {
      const first = Date.UTC(2031, 7, day, 9);
      const moved = expandRule(shiftRule(rule, days, ZONE) ?? '', first + days * DAY, ZONE);
      expect(moved.starts).toEqual(expandRule(rule, first, ZONE).starts.map((start) => start + days * DAY));
    }),
  );
});
