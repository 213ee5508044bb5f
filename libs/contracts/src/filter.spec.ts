import { expect, test } from 'vitest';
import { filterTime } from './filter.js';

const CLOCKS = ['T09:00', 'T09:00:30', 'T09:00:30.250'];

test('a filter takes a time to any precision, with or without an offset', () => {
  const times = CLOCKS.flatMap((clock) => ['', 'Z', '+02:00'].map((offset) => `2031-05-06${clock}${offset}`));

  expect(['2031-05-06', ...times].filter((time) => !filterTime.safeParse(time).success)).toEqual([]);
  expect(['2031-02-30', '6 May', '2031-05-06T25:00'].filter((time) => filterTime.safeParse(time).success)).toEqual([]);
});
