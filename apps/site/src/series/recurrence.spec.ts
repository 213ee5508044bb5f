import fc from 'fast-check';
import { RRuleTemporal } from 'rrule-temporal';
import { describe, expect, test } from 'vitest';
import { Problem } from '../http/problem.js';
import { expandRule } from './recurrence.js';

const at = (text: string) => Date.parse(`${text}Z`);
const text = (time: number) => new Date(time).toISOString().slice(0, 16);
const upTo = (last: number) => Array.from({ length: last + 1 }, (_, index) => index).join(',');
const TUESDAY = at('2031-05-06T09:00');
const expand = (rule: string, since?: number, first = TUESDAY) => expandRule(rule, first, 'Europe/Berlin', since);

function refusal(rule: string, since?: number) {
  try {
    return `accepted ${expand(rule, since).rrule}`;
  } catch (error) {
    if (!(error instanceof Problem && 'code' in error.body)) throw error;
    return `${error.status} ${error.body.code} ${error.message}`;
  }
}

describe('a rule with an end', () => {
  test('keeps its time of day, even one that the clocks skip', () => {
    const { starts, horizon } = expand('FREQ=DAILY;COUNT=3', undefined, at('2031-03-29T02:30'));
    expect(starts.map(text)).toEqual(['2031-03-29T02:30', '2031-03-30T02:30', '2031-03-31T02:30']);
    expect(horizon).toBeUndefined();
  });

  test('leaves out a first start that does not match', () => {
    expect(expand('FREQ=WEEKLY;BYDAY=FR;COUNT=1').starts.map(text)).toEqual(['2031-05-09T09:00']);
  });

  test.each([
    ['20310508', 3],
    ['20310508T090000', 3],
    ['20310508T085959', 2],
    ['20310508T070000Z', 3],
    ['20310508T065959Z', 2],
  ])('UNTIL=%s gives %i days', (until, days) => {
    expect(expand(`FREQ=DAILY;UNTIL=${until}`).starts).toHaveLength(days);
  });

  test('counts the starts before `since` towards COUNT, but not towards the limit', () => {
    expect(expand('FREQ=DAILY;COUNT=3', at('2031-05-08T09:00')).starts.map(text)).toEqual(['2031-05-08T09:00']);
    expect(expand('FREQ=DAILY;COUNT=2000', TUESDAY + 1000 * 86_400_000).starts).toHaveLength(1000);
  });

  test.each(['DAILY', 'DAILY;BYDAY=MO', 'WEEKLY', 'WEEKLY;BYDAY=MO,FR;BYHOUR=9,14', 'MONTHLY', 'MONTHLY;BYDAY=-1FR'])(
    'FREQ=%s may have 1,000 occurrences',
    (rule) => {
      expect(expand(`FREQ=${rule};COUNT=1000`).starts).toHaveLength(1000);
      expect(refusal(`FREQ=${rule};COUNT=1001`)).toMatch(/^422 too-many-occurrences .*COUNT of at most 1000/);
      expect(refusal(`FREQ=${rule};UNTIL=29991231`)).toMatch(/^422 too-many-occurrences .*UNTIL before 2/);
    },
  );
});

describe('a rule without an end', () => {
  test('stops after two years', () => {
    const { starts, horizon } = expand('FREQ=DAILY');
    expect([starts.length, horizon]).toEqual([731, at('2033-05-06T09:00')]);
  });

  test('stops at 1,000, where `since` can take it up', () => {
    const { starts, horizon } = expand('FREQ=DAILY;BYHOUR=9,14');
    expect([starts.length, horizon]).toEqual([1000, at('2032-09-17T09:00')]);
    expect(expand('FREQ=DAILY;BYHOUR=9,14', horizon).starts[0]).toBe(horizon);
  });

  test('waits out a pause of more than two years', () => {
    const { starts, horizon } = expand('FREQ=YEARLY;INTERVAL=4', TUESDAY + 1);
    expect([starts, horizon]).toEqual([[at('2035-05-06T09:00')], at('2037-05-06T09:00')]);
  });

  test('stops with the year 2999', () => {
    const { starts, horizon } = expand('FREQ=DAILY', at('2999-12-31T00:00'));
    expect([starts, horizon]).toEqual([[at('2999-12-31T09:00')], at('3000-01-01T00:00')]);
  });
});

test('`since` only drops starts', () => {
  const rules = fc.constantFrom(
    ...['', ';BYDAY=MO,SU', ';BYMONTHDAY=1,-1,15'].map((by) => `DAILY${by};UNTIL=20330801`),
    ...['', ';BYDAY=MO,SU;WKST=TH', ';BYDAY=MO,WE,SA;BYSETPOS=2', ';BYDAY=TU,FR;BYHOUR=3,20'].map(
      (by) => `WEEKLY${by};UNTIL=20340101`,
    ),
    ...['', ';BYDAY=5FR,1MO', ';BYDAY=MO,TU;BYSETPOS=-1,2'].map((by) => `MONTHLY${by};UNTIL=20400101`),
    ...['', ';BYMONTH=1,7', ';BYYEARDAY=1,-1', ';BYWEEKNO=1,-1', ';BYWEEKNO=1,53;BYDAY=MO,TH,SU;BYHOUR=1,22'].map(
      (by) => `YEARLY${by};UNTIL=20500101`,
    ),
  );
  const hours = fc.oneof(fc.nat(365 * 24), fc.nat(72), fc.integer({ min: 362 * 24, max: 365 * 24 }));
  fc.assert(
    fc.property(rules, fc.integer({ min: 1, max: 3 }), hours, fc.nat(), fc.nat(1), (by, interval, hour, pick, late) => {
      const [rule, first] = [`FREQ=${by};INTERVAL=${interval}`, at('2031-01-01T00:00') + hour * 3_600_000];
      const { starts } = expand(rule, undefined, first);
      const since = (starts[pick % (starts.length - 1)] ?? 0) + late;
      expect(expand(rule, since, first).starts).toEqual(starts.filter((start) => start >= since));
    }),
    { numRuns: 300 },
  );
});

test.each([
  ['FREQ=DAILY;UNTIL=20310505', /^422 empty-series/],
  ['FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30', /^422 empty-series/],
  ['FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30;COUNT=5', /^422 empty-series .* as far as it is searched/],
  ['FREQ=YEARLY;BYWEEKNO=20;BYYEARDAY=1;UNTIL=29991231', /^422 empty-series/],
  ['FREQ=YEARLY;BYDAY=1MO,TU,WE,TH,FR;BYSETPOS=366', /^422 empty-series/],
  ['FREQ=DAILY;COUNT=1000000', /^422 too-many-occurrences/],
  ['FREQ=DAILY;BYMONTH=2;BYMONTHDAY=29;COUNT=10', /^400 .* followed only to 2037/],
  ['FREQ=YEARLY;INTERVAL=500;COUNT=3', /^400 .* 2999/],
  [`FREQ=DAILY;BYHOUR=${upTo(23)};BYMINUTE=${upTo(59)};BYSETPOS=366`, /^400 .* too many candidates/],
  [`FREQ=DAILY;BYHOUR=${upTo(23)};BYMINUTE=${upTo(59)};BYSECOND=${upTo(59)}`, /^400 .* times a day/],
])('refusal %# comes at once', (rule, expected) => {
  const before = performance.now();
  expect(refusal(rule)).toMatch(expected);
  expect(performance.now() - before).toBeLessThan(2000);
});

test('the library still calls the short cuts that are switched off by name', () => {
  expect(RRuleTemporal.toString()).toContain('this.yearlyDaysNeverMatch()');
  expect(RRuleTemporal.toString()).toContain('this.hasPossibleYearDayWeekNoCombination()');
});
