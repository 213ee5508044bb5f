import { expect, test } from 'vitest';
import { formatRule, parseRule } from './rule.js';

test.each([
  [' rrule: freq = weekly ; byday=mo, we,mo ;count=04;\r\n', 'FREQ=WEEKLY;BYDAY=MO,WE;COUNT=4'],
  ['FREQ=DAILY;UNTIL=2031-12-31', 'FREQ=DAILY;UNTIL=20311231'],
  ['FREQ=DAILY;UNTIL=2031-12-31 17:00', 'FREQ=DAILY;UNTIL=20311231T170000'],
  ['FREQ=DAILY;UNTIL=2031-12-31t17:00:30.000z', 'FREQ=DAILY;UNTIL=20311231T170030Z'],
  ['BYDAY=+1MO,-1FR;FREQ=MONTHLY', 'BYDAY=+1MO,-1FR;FREQ=MONTHLY'],
])('reads %j', (typed, canonical) => {
  expect(formatRule(parseRule(typed))).toBe(canonical);
});

test.each([
  ['', 'FREQ is missing'],
  ['weekly', 'NAME=VALUE'],
  ['FREQ=HOURLY', 'FREQ must be'],
  ['FREQ=DAILY;RSCALE=HEBREW', '"RSCALE" is not'],
  ['FREQ=DAILY;COUNT=1;COUNT=2', 'COUNT is given twice'],
  ['FREQ=DAILY;COUNT=2;UNTIL=20311231', 'not both'],
  ['FREQ=DAILY;COUNT=0', 'COUNT must be'],
  ['FREQ=DAILY;COUNT=1.5', 'COUNT must be'],
  ['FREQ=DAILY;INTERVAL=0', 'INTERVAL must be'],
  ['FREQ=DAILY;INTERVAL=99999999999', 'INTERVAL must be'],
  ['FREQ=DAILY;UNTIL=20310230', 'UNTIL must be'],
  ['FREQ=DAILY;UNTIL=20310201T250000', 'UNTIL must be'],
  ['FREQ=DAILY;UNTIL=30000101', 'UNTIL must be'],
  ['FREQ=DAILY;BYHOUR=24', 'BYHOUR takes'],
  ['FREQ=DAILY;BYHOUR=', 'BYHOUR takes'],
  ['FREQ=DAILY;BYMONTH=13', 'BYMONTH takes'],
  ['FREQ=MONTHLY;BYMONTHDAY=0', 'BYMONTHDAY takes'],
  ['FREQ=MONTHLY;BYMONTHDAY=1 5', 'BYMONTHDAY takes'],
  ['FREQ=MONTHLY;BYDAY=0MO', 'BYDAY takes'],
  ['FREQ=WEEKLY;WKST=XX', 'WKST must be'],
  ['FREQ=WEEKLY;BYDAY=2TU', 'numbered BYDAY'],
  ['FREQ=WEEKLY;BYMONTHDAY=1', 'BYMONTHDAY does not go'],
  ['FREQ=MONTHLY;BYWEEKNO=1', 'BYWEEKNO needs'],
  ['FREQ=DAILY;BYYEARDAY=1', 'BYYEARDAY needs'],
  ['FREQ=DAILY;BYSETPOS=1', 'BYSETPOS needs'],
  ['DTSTART:20310506T090000\nRRULE:FREQ=DAILY', 'without DTSTART'],
  ['RRULE:FREQ=DAILY\nEXDATE:20310507T090000', 'without EXDATE'],
  ['RRULE:FREQ=DAILY\nRRULE:FREQ=WEEKLY', 'only one RRULE'],
  [`FREQ=DAILY${' '.repeat(500)}`, 'at most 500'],
])('refuses malformed rule %#, naming the cause', (typed, cause) => {
  expect(() => parseRule(typed)).toThrow(cause);
});
