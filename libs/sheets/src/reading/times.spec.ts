import { describe, expect, test } from 'vitest';
import type { TableOptions } from './table.js';
import { linesIn, open } from './testing/tables.js';

const fileOf = (...rows: string[]): string =>
  ['room;title;start;end;duration', ...rows.map((row) => `A;T;${row}`)].join('\n');
const read = async (row: string, options?: Partial<TableOptions>): Promise<string | undefined> =>
  (await linesIn(fileOf(row), options))[0];

describe('a time', () => {
  test.each([
    '2031-03-18T14:00',
    '2031-03-18T13:00:00.000Z',
    '2031-03-18 08:00:00 -0500',
    '2031-03-18T18:30+05:30',
    '2031-03-18 14:00 GMT+1',
    '20310318T130000Z',
    '2031/3/18 2:00 PM',
    '18.03.2031 14.00',
    '18-03-31 14h',
    '3/18/2031, 2pm',
    '18-Mar-31 14:00',
    'March 18th, 2031 2:00\u202Fp.m.',
    'Tue, 18 Mar 2031 13:00:00 GMT',
    'Dienstag, 18. März 2031 um 14 Uhr',
    'mar. 18 mars 2031 à 14h00',
    'martes, 18 de marzo de 2031, 2:00 p. m.',
    '14:00:00 - Tuesday 18 March 2031',
  ])('is read from %s', async (start) => {
    expect(await read(`${start};2031-03-18 15:00`)).toBe('A 2031-03-18T13:00Z 2031-03-18T14:00Z T');
  });

  test.each([';1:30', ';1h30', ';90 min', ';1,5 Std.', ';1 hours 30 minutes', ';PT1H30M', '12:30 PM', '1230', '12.30'])(
    'ends with %s',
    async (end) => {
      expect(await read(`2031-03-18 11:00;${end}`)).toBe('A 2031-03-18T10:00Z 2031-03-18T11:30Z T');
    },
  );

  test.each([
    ['2031-03-18 noon;12:00 AM', '2031-03-18T11:00Z 2031-03-18T23:00Z'],
    ['2031-03-18 10:00;02:00', '2031-03-18T09:00Z 2031-03-19T01:00Z'],
    ['2031-03-18 14:00;3:00', '2031-03-18T13:00Z 2031-03-19T02:00Z'],
    ['2031-03-29 22:00;04:00', '2031-03-29T21:00Z 2031-03-30T02:00Z'],
    ['2031-03-18T23:00-05:00;01:00', '2031-03-19T04:00Z 2031-03-19T06:00Z'],
    ['2031-10-26T02:30+02:00;2031-10-26T02:30+01:00', '2031-10-26T00:30Z 2031-10-26T01:30Z'],
  ])('goes past midnight, or a change of the clocks: %s', async (row, period) => {
    expect(await read(row)).toBe(`A ${period} T`);
  });

  test.each([
    ['2031-03-30 02:30;04:00', 'unreadable: The start "2031-03-30 02:30" does not exist in Europe/Berlin'],
    ['2031-10-26 01:00;02:30', 'unreadable: The end "02:30" happens twice in Europe/Berlin'],
    ['2031-02-30 09:00;10:00', 'not a date in the calendar'],
    ['Monday 18 March 2031 09:00;10:00', 'names a weekday on which that date does not fall'],
    ['2031-03-18;2031-03-19', 'not a date with a time of day'],
    ['2031-03-18 25:00;10:00', 'not a date with a time of day'],
    ['2031-03-18 09:00 PST;10:00', 'not a date with a time of day'],
    ['47974.375;47974.5', "a spreadsheet's number for a date"],
    ['1931-03-18 09:00;10:00', 'between the years 1970 and 2999'],
    ['18 March 09:00;10:00', 'has no year'],
    ['2031-03-18 09:00;2031-03-18 08:00', 'is before the start'],
    ['2031-03-18 2:00;3:00 PM', '"2031-03-18 2:00" could be before or after noon'],
    ['2031-03-18 2:00 PM;5:00', '"5:00" could be before or after noon'],
    ['2031-03-18 11:30;1:00', '"1:00" could be before or after noon'],
    ['2031-03-18 09:00;;2', 'The duration "2" is not clear'],
    ['2031-03-18 09:00;09:00', 'no-end: It ends when it starts'],
    ['2031-03-18 09:00', 'no-end: The row has no end'],
    [';10:00', 'The row has no start'],
  ])('is a flaw of its row alone: %s', async (row, flaw) => {
    expect(await linesIn(fileOf(row, '2031-03-18 09:00;10:00'))).toEqual([
      expect.stringContaining(flaw),
      'A 2031-03-18T08:00Z 2031-03-18T09:00Z T',
    ]);
  });
});

describe('day and month', () => {
  const either = '04/03/2031 09:00;10:00';

  test.each([
    ['18/03/2031', '2031-03-04'],
    ['03/18/2031', '2031-04-03'],
    ['Wed 05/03/2031', '2031-03-04'],
  ])('are settled by a later %s', async (other, day) => {
    expect((await linesIn(fileOf(either, `${other} 09:00;10:00`)))[0]).toContain(day);
  });

  test('are asked about where they could be swapped', async () => {
    await expect(open(fileOf('03/03/2031 09:00;10:00', either))).rejects.toMatchObject({
      option: 'dateOrder',
      message: expect.stringMatching(/row 2 has "04\/03\/2031 09:00".*dateOrder/),
    });
    expect(await read(either, { dateOrder: 'dmy' })).toContain('2031-03-04');
    expect(await read(either, { dateOrder: 'mdy' })).toContain('2031-04-03');
    expect(await read('03/03/2031 09:00;10:00')).toContain('2031-03-03');
  });

  test('are asked about where the file has both orders', async () => {
    const file = fileOf('18/03/2031 09:00;10:00', '03/18/2031 09:00;10:00');
    await expect(open(file)).rejects.toThrow(/row 1 has "18\/03.*row 2 has "03\/18/);
    expect((await linesIn(file, { dateOrder: 'dmy' }))[1]).toContain('not a date in the calendar, with the day first');
  });
});

test('a year is asked for where the file has none', async () => {
  const row = '31 Dec 22:00;1 Jan 02:00';
  await expect(read(row)).rejects.toMatchObject({ option: 'year', message: expect.stringContaining('"31 Dec 22:00"') });
  expect(await read(row, { year: 2031 })).toBe('A 2031-12-31T21:00Z 2032-01-01T01:00Z T');
});
