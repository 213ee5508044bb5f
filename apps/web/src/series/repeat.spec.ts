import fc from 'fast-check';
import { init } from 'i18next';
import { beforeAll, expect, test, vi } from 'vitest';
import { addDays } from '../time/wall-clock.js';
import { describeRule } from './describe-rule.js';
import { RULE_DAYS } from './pattern.js';
import { repeatOf, ruleOf, storedRepeat, usualRepeat, type Repeat } from './repeat.js';

vi.mock('../language.js', () => ({ locale: 'en-GB' }));
beforeAll(() => init({ lng: 'en', keySeparator: false, nsSeparator: false, interpolation: { escapeValue: false } }));

/** The fourth Tuesday of its month, and the last. */
const DAY = '2031-05-27';
const choose = (choices: Partial<Repeat>): Repeat => ({ ...usualRepeat(DAY), ...choices });

test.each<[Partial<Repeat>, string, string]>([
  [{}, 'FREQ=WEEKLY;BYDAY=TU;COUNT=10', 'Every week on Tuesday, 10 times'],
  [{ kind: 'DAILY', count: 1 }, 'FREQ=DAILY;COUNT=1', 'Every day, once'],
  [{ kind: 'DAILY', every: 3, ends: 'never' }, 'FREQ=DAILY;INTERVAL=3', 'Every 3 days, with no end'],
  [
    { kind: 'WEEKDAYS', weekdays: RULE_DAYS.slice(0, 5), ends: 'on', until: '2031-06-30' },
    'FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR;UNTIL=20310630',
    'Every weekday, until 30 June 2031',
  ],
  [
    { every: 2, weekdays: ['MO', 'TH', 'SU'] },
    'FREQ=WEEKLY;INTERVAL=2;BYDAY=MO,TH,SU;COUNT=10',
    'Every 2 weeks on Monday, Thursday and Sunday, 10 times',
  ],
  [{ kind: 'MONTHLY' }, 'FREQ=MONTHLY;BYMONTHDAY=27;COUNT=10', 'Every month on day 27, 10 times'],
  [
    { kind: 'MONTHLY', dayInMonth: 'nth' },
    'FREQ=MONTHLY;BYDAY=4TU;COUNT=10',
    'Every month on the fourth Tuesday, 10 times',
  ],
  [
    { kind: 'MONTHLY', dayInMonth: 'last', every: 3 },
    'FREQ=MONTHLY;INTERVAL=3;BYDAY=-1TU;COUNT=10',
    'Every 3 months on the last Tuesday, 10 times',
  ],
  [{ kind: 'YEARLY', ends: 'never' }, 'FREQ=YEARLY', 'Every year, with no end'],
])('%j is written as %s, said as "%s", and read back', (choices, rule, sentence) => {
  expect(ruleOf(choose(choices), DAY)).toBe(rule);
  expect(describeRule(rule)).toBe(sentence);
  expect(repeatOf(rule, DAY)).toEqual(choose(choices));
});

test.each([
  'FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1',
  'FREQ=MONTHLY;BYDAY=2FR;BYMONTHDAY=13',
  'FREQ=WEEKLY;BYDAY=2TU',
  'FREQ=WEEKLY;UNTIL=20310630T080000Z',
  'FREQ=DAILY;UNTIL=20310231',
  'FREQ=HOURLY',
  'FREQ=DAILY;constructor=1',
  'every other day',
])('%s is never passed off as a plainer rule', (rule) => {
  expect(describeRule(rule)).toBe(`By the rule ${rule}`);
  expect(repeatOf(rule, DAY)).toMatchObject({ kind: 'CUSTOM', custom: rule });
});

test("a monthly rule for another day than the booking's is said, and kept as its text", () => {
  expect(describeRule('FREQ=MONTHLY;BYDAY=2FR')).toBe('Every month on the second Friday, with no end');
  expect(repeatOf('FREQ=MONTHLY;BYDAY=2FR', DAY)).toMatchObject({ kind: 'CUSTOM' });
});

test.each([
  ['FREQ=WEEKLY;BYDAY=TU', '2031-05-07', 'FREQ=WEEKLY;BYDAY=WE'],
  ['FREQ=MONTHLY;BYDAY=4TU', '2031-05-30', 'FREQ=MONTHLY;BYDAY=-1FR'],
  ['FREQ=MONTHLY;BYDAY=-1TU', '2031-05-14', 'FREQ=MONTHLY;BYDAY=2WE'],
])('%s follows its booking to %s', (rule, day, moved) => {
  expect(ruleOf(repeatOf(rule, DAY), day)).toBe(moved);
});

test('whatever the fields give, on any day, they read back as the same rule', () => {
  const choices = fc.record({
    kind: fc.constantFrom('DAILY', 'WEEKDAYS', 'WEEKLY', 'MONTHLY', 'YEARLY'),
    every: fc.oneof(fc.integer({ min: 1, max: 99 }), fc.constant('')),
    weekdays: fc.shuffledSubarray(RULE_DAYS),
    dayInMonth: fc.constantFrom('date', 'nth', 'last'),
    ends: fc.constantFrom('never', 'on', 'after'),
  });

  fc.assert(
    fc.property(choices, fc.nat(1500), (chosen, days) => {
      const day = addDays(DAY, days);
      const rule = ruleOf(choose(chosen), day);
      expect(repeatOf(rule, day).kind).not.toBe('CUSTOM');
      expect(ruleOf(repeatOf(rule, day), day)).toBe(rule);
    }),
  );
});

test('a stored rule is given back to the letter, until its booking moves to another day', () => {
  const repeat = storedRepeat('FREQ=WEEKLY', DAY);

  expect(ruleOf(repeat, DAY)).toBe('FREQ=WEEKLY');
  expect(ruleOf(repeat, '2031-05-07')).toBe('FREQ=WEEKLY;BYDAY=WE');
});
