import { describe, expect, test } from 'vitest';
import { at, calendar, event, periods, read, readOne, starts, TUESDAY } from './testing/samples.js';

const may = (...days: number[]) => days.map((day) => `2031-05-${String(day).padStart(2, '0')}T07:00`);
const daily = (...more: string[]) =>
  event('UID:a', ...TUESDAY, 'RRULE:FREQ=DAILY;COUNT=4', 'LOCATION:Alder', 'CLASS:PRIVATE', ...more);
const override = (...lines: string[]) => event('UID:a', 'RECURRENCE-ID:20310507T070000Z', ...lines);
const LATER = ['DTSTART:20310507T120000Z', 'DTEND:20310507T123000Z'];

describe('a rule', () => {
  test.each([
    [['RRULE:FREQ=DAILY;BYDAY=TU, TH;COUNT=3'], may(6, 8, 13)],
    [['RRULE:FREQ=WEEKLY;BYDAY=WE;COUNT=3'], may(6, 7, 14)],
    [['RRULE:FREQ=DAILY;UNTIL=20310508T070000Z'], may(6, 7, 8)],
    [['RRULE:FREQ=DAILY;UNTIL=20310508T085959'], may(6, 7)],
    [['RRULE:UNTIL=20310507;FREQ=DAILY;COUNT=9'], may(6, 7)],
    [['RRULE:FREQ=HOURLY;INTERVAL=48;COUNT=2'], may(6, 8)],
    [['RRULE:FREQ=DAILY;COUNT=5', 'EXDATE:20310506T070000Z,20310507T090000', 'EXDATE;VALUE=DATE:20310509'], may(8, 10)],
    [['RDATE:20310520T070000Z,20310506T070000Z', 'RDATE;VALUE=DATE:20310502'], may(2, 6, 20)],
    [['RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30'], may(6)],
  ])('%j', (lines, dates) => {
    expect(starts(readOne(...TUESDAY, ...lines))).toEqual(dates);
  });

  test("follows its own zone's clocks, and an RDATE may bring its own length", () => {
    const item = readOne(
      'DTSTART;TZID=America/New_York:20310304T090000',
      'DURATION:PT1H',
      'RRULE:FREQ=WEEKLY;COUNT=2',
      'RDATE;VALUE=PERIOD:20310401T100000Z/PT2H',
    );

    expect(periods(item)).toEqual([
      '2031-03-04T14:00 2031-03-04T15:00',
      '2031-03-11T13:00 2031-03-11T14:00',
      '2031-04-01T10:00 2031-04-01T12:00',
    ]);
  });

  test.each(['FREQ=DAILY', 'FREQ=DAILY;UNTIL=99991231T000000Z'])('%s is cut at the horizon', (rule) => {
    const horizon = at('2031-05-09T07:00');
    const file = calendar(event('DTSTART:19900101T070000Z', 'DURATION:PT1H', `RRULE:${rule}`));

    const [item] = read(file, { horizon, from: at('2031-05-06T07:30') });

    expect(starts(item)).toEqual(may(6, 7, 8));
    expect(item?.cutAt).toBe(horizon);
  });

  test('with an end may pass the horizon, and give just as many dates as the limit', () => {
    const item = readOne(...TUESDAY, 'RRULE:FREQ=DAILY;COUNT=1001', 'EXDATE:20310507T070000Z');

    expect(item.sittings).toHaveLength(1000);
    expect(item.cutAt).toBeUndefined();
  });

  test.each([
    ['FREQ=SECONDLY', 'too-many-occurrences', '1,000'],
    ['FREQ=DAILY;BYHOUR=9,10,11', 'too-many-occurrences', '1,000'],
    ['FREQ=DAILY;COUNT=1001', 'too-many-occurrences', '1,000'],
    ['FREQ=DAILY;COUNT=2000000000', 'too-many-occurrences', '1,000'],
    ['FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30;COUNT=2', 'unreadable', 'followed no further'],
    ['FREQ=SECONDLY;BYMONTH=2;BYMONTHDAY=30', 'unreadable', 'without BY parts'],
    ['FREQ=WEEKLY;BYDAY=XX', 'unreadable', '"XX"'],
    ['FREQ=DAILY\r\nEXRULE:FREQ=WEEKLY', 'unreadable', 'EXRULE'],
  ])('%j is a flaw', (rule, code, cause) => {
    const { flaw } = readOne(...TUESDAY, `RRULE:${rule}`);

    expect(flaw?.code).toBe(code);
    expect(flaw?.detail).toContain(cause);
  });
});

describe('an override', () => {
  test('may come first, wins over EXDATE, and keeps the room and privacy that it does not mention', () => {
    const items = read(calendar(override(...LATER), daily('EXDATE:20310507T070000Z,20310508T070000Z')));

    expect(items).toMatchObject([{ number: 2, repeats: { exdates: [at('2031-05-08T07:00')] } }]);
    expect(starts(items[0])).toEqual([...may(6), '2031-05-07T12:00', ...may(9)]);
    expect(items[0]?.sittings[1]).toMatchObject({ recurrenceId: at('2031-05-07T07:00'), room: 'Alder', private: true });
  });

  test('cancels a date without repeating its times, and outranks an older one', () => {
    const [item] = read(
      calendar(daily(), override('STATUS:CANCELLED', 'SEQUENCE:2'), override(...LATER, 'SEQUENCE:1')),
    );

    expect(starts(item)).toEqual(may(6, 7, 8, 9));
    expect(item?.sittings.map(({ status }) => status)).toEqual(['confirmed', 'cancelled', 'confirmed', 'confirmed']);
  });

  test('with THISANDFUTURE changes the later dates, also those that it moves past `from`', () => {
    const range = 'RECURRENCE-ID;RANGE=THISANDFUTURE:20310507T070000Z';
    const moved = event('UID:a', range, 'DTSTART:20310514T120000Z', 'DURATION:PT30M', 'LOCATION:Birch');

    const [item] = read(calendar(daily(), moved), { from: at('2031-05-15T00:00') });

    expect(periods(item)).toEqual(['2031-05-15T12:00 2031-05-15T12:30', '2031-05-16T12:00 2031-05-16T12:30']);
    expect(item?.sittings.map(({ room }) => room)).toEqual(['Birch', 'Birch']);
  });

  test('belongs to the series before it, where two share a UID', () => {
    const items = read(calendar(daily(), daily(), override(...LATER)));

    expect(items.map((item) => starts(item)[1])).toEqual(['2031-05-07T07:00', '2031-05-07T12:00']);
  });

  test('with an empty RECURRENCE-ID is none, and is not lost', () => {
    expect(read(calendar(daily(), event('UID:a', 'RECURRENCE-ID:', ...LATER))).map(starts)).toEqual([
      may(6, 7, 8, 9),
      ['2031-05-07T12:00'],
    ]);
  });

  test('without a series is an item of its own', () => {
    const [item] = read(calendar(override(...LATER)));

    expect(item?.occurrence).toEqual({ recurrenceId: at('2031-05-07T07:00'), andFuture: false });
    expect(starts(item)).toEqual(['2031-05-07T12:00']);
  });

  test('that cannot be read is reported, and costs the series only that date', () => {
    const [series, bad] = read(calendar(daily(), override('DTSTART:soon')));

    expect(starts(series)).toEqual(may(6, 8, 9));
    expect(bad).toMatchObject({ number: 2, flaw: { code: 'unreadable' } });
  });
});
