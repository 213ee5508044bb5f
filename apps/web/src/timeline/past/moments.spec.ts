import { expect, test, vi } from 'vitest';
import { instantOf } from './moments.js';

vi.mock('../../language.js', () => ({ locale: 'en-GB' }));

test.for([
  ['2031-05-06T09:00', 'Asia/Kathmandu', '2031-05-06T03:15:00.000Z'],
  ['2031-05-06T09:00:30.250', 'Europe/Berlin', '2031-05-06T07:00:30.250Z'],
  ['2031-05-06T09:00-04:00', 'Europe/Berlin', '2031-05-06T13:00:00.000Z'],
  ['2031-03-30T02:30', 'Europe/Berlin', '2031-03-30T01:30:00.000Z'],
  ['2031-03-30T12:00', 'Europe/Berlin', '2031-03-30T10:00:00.000Z'],
  ['2031-10-26T02:30', 'Europe/Berlin', '2031-10-26T00:30:00.000Z'],
  ['2031-11-02T23:00', 'America/Los_Angeles', '2031-11-03T07:00:00.000Z'],
] as const)('%s in %s is %s', ([time, zone, expected]) => {
  expect(new Date(instantOf(time, zone)).toISOString()).toBe(expected);
});
