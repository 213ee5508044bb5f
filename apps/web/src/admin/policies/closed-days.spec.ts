import { expect, test, vi } from 'vitest';
import { closureOf, daysOf } from './closed-days.js';

vi.mock('../../language.js', () => ({ locale: 'en-GB' }));

test.each([
  ['2031-12-24', '', '2031-12-24', '', '2031-12-24', '2031-12-25'],
  ['2031-12-24', '14:00', '2031-12-31', '', '2031-12-24T14:00', '2032-01-01'],
  ['2032-02-28', '', '2032-02-29', '12:30', '2032-02-28', '2032-02-29T12:30'],
])('from %s %s through %s %s is kept as %s to %s', (firstDay, from, lastDay, until, start, end) => {
  const days = { name: 'Works', firstDay, from, lastDay, until, yearly: false };

  expect(closureOf(days)).toEqual({ name: 'Works', start, end });
  expect(daysOf({ name: 'Works', start, end })).toEqual(days);
});

test('a closure that ends at midnight has the day before as its last', () => {
  const days = daysOf({ name: 'Works', start: '2031-05-01T00:00', end: '2031-05-03T00:00' });

  expect(days).toMatchObject({ firstDay: '2031-05-01', from: '', lastDay: '2031-05-02', until: '' });
});
