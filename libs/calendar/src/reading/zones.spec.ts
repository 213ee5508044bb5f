import { expect, test } from 'vitest';
import { calendar, component, event, read, starts } from './testing/samples.js';

const observance = (name: string, from: string, to: string, ...when: string[]) =>
  component(name, `TZOFFSETFROM:${from}`, `TZOFFSETTO:${to}`, ...when);
const fixed = (name: string, offset: string) =>
  component('VTIMEZONE', `TZID:${name}`, observance('STANDARD', offset, offset, 'DTSTART:16010101T000000'));
const likeBerlin = (rule = 'FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3') =>
  component(
    'VTIMEZONE',
    'TZID:Customized Time Zone',
    observance('STANDARD', '+0200', '+0100', 'DTSTART:16010101T030000', 'RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10'),
    observance('DAYLIGHT', '+0100', '+0200', 'DTSTART:16010101T020000', `RRULE:${rule}`),
  );
const meeting = (zone: string, start = '20310506T090000') => event(`DTSTART;TZID="${zone}":${start}`, 'DURATION:PT1H');

test.each([
  ['America/New_York', '13:00'],
  ['europe/kiev', '06:00'],
  ['W. Europe Standard Time', '07:00'],
  ['India Standard Time', '03:30'],
  ['(UTC-05:00) Eastern Time (US & Canada)', '13:00'],
  ['(GMT+01:00) Amsterdam, Berlin, Bern, Rome, Stockholm, Vienna', '07:00'],
  ['UTC', '09:00'],
])('%s needs no VTIMEZONE', (zone, time) => {
  expect(starts(read(calendar(meeting(zone)))[0])).toEqual([`2031-05-06T${time}`]);
});

test('the database outranks a VTIMEZONE, except for an abbreviation', () => {
  const file = calendar(
    fixed('Europe/Berlin', '+0100'),
    fixed('EST', '-0400'),
    meeting('Europe/Berlin'),
    meeting('EST'),
  );

  expect(read(file).flatMap(starts)).toEqual(['2031-05-06T07:00', '2031-05-06T13:00']);
});

test('each calendar has its own zones, before or after its events', () => {
  const file =
    calendar(fixed('A\\, B', '+0300'), meeting('A, B')) + calendar(meeting('A, B'), fixed('A\\, B', '-0330'));

  expect(read(file).flatMap(starts)).toEqual(['2031-05-06T06:00', '2031-05-06T12:30']);
});

test('a zone that the file defines agrees with the database, also where the clocks change', () => {
  const times = ['20310330', '20311026', '21500701'].flatMap((day) =>
    ['0159', '0200', '0230', '0300'].map((time) => `${day}T${time}00`),
  );
  const startsIn = (zone: string) =>
    read(calendar(likeBerlin(), ...times.map((time) => meeting(zone, time)))).flatMap(starts);

  expect(startsIn('Customized Time Zone')).toHaveLength(times.length);
  expect(startsIn('Customized Time Zone')).toEqual(startsIn('Europe/Berlin'));
});

test.each([
  ['Mars/Olympus', likeBerlin()],
  ['BST', likeBerlin()],
  ['Customized Time Zone', likeBerlin('FREQ=SECONDLY')],
  ['Empty', component('VTIMEZONE', 'TZID:Empty')],
  ['Odd', fixed('Odd', 'east')],
])('%s is a flaw that names it', (zone, definition) => {
  const [item] = read(calendar(definition, meeting(zone)));

  expect(item?.flaw?.code).toBe('unknown-zone');
  expect(item?.flaw?.detail).toContain(`"${zone}"`);
});
