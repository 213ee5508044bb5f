import { expect, test } from 'vitest';
import { expandRule } from './recurrence.js';
import { readVectors, type Vector } from './testing/vectors.js';

/** No other library reads these rules as libical does. */
const READ_OTHERWISE = [
  // YEARLY with BYMONTHDAY and no BYMONTH: libical keeps to the first start's month.
  'libical-070',
  'libical-071',
  // libical ignores BYMINUTE when the start is a bare date, which a booking's never is.
  'libical-072',
  // libical counts INTERVAL from the next year when the start lies in that year's first week.
  'libical-122',
];

const wallClock = (text: string) => Date.parse(text.includes('T') ? `${text.slice(0, 19)}Z` : text);
const iso = (time: number) => new Date(time).toISOString();

function expand({ rule, dtstart, zone, complete, expected, exdate = [] }: Vector): string[] | string {
  const excluded = exdate.map(wallClock);
  const found: number[] = [];
  let since: number | undefined;
  try {
    do {
      const { starts, horizon } = expandRule(rule, wallClock(dtstart), zone ?? 'UTC', since);
      found.push(...starts.filter((start) => !excluded.includes(start)));
      since = horizon;
    } while (since !== undefined && found.length < expected.length);
  } catch (error) {
    return String(error);
  }
  return (complete ? found : found.slice(0, expected.length)).map(iso);
}

test('the examples of RFC 5545 and of libical expand as published', async (context) => {
  const vectors = await readVectors(context);
  const binding = vectors.filter(({ id, confirmedBy }) => confirmedBy.length > 0 || !READ_OTHERWISE.includes(id));

  expect(binding.length).toBeGreaterThan(0);
  for (const vector of binding) {
    expect.soft(expand(vector), `${vector.id} ${vector.rule}`).toEqual(vector.expected.map(wallClock).map(iso));
  }
});
