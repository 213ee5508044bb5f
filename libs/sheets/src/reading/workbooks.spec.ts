import { expect, test } from 'vitest';
import { linesIn, open, workbook } from './testing/tables.js';
import { workbookGrids } from './workbook-grids.js';

const MAY_6 = { '0': 47_974, '1': 46_512, true: 46_512 };
const HEADER = ['Room', 'Date', 'Start', 'End', 'Duration', 'Title'];

test.each(Object.entries(MAY_6))('date cells are wall-clock times, with date1904="%s"', async (epoch, day) => {
  const rows = [
    ['Bookings in May'],
    [],
    HEADER,
    ['Alder', '', day + 0.381_944_444_4, day + 0.4375, '', 'One'],
    ['Alder', day, 22 / 24, 0, '', 'Two'],
    ['Alder', day, '9 am', '', 26 / 24, 'Three'],
    ['Alder', day, '', 0.5, '', 'Four'],
  ];
  expect(await linesIn(workbook({ Cover: [['Hotel Spree']], May: rows }, epoch))).toEqual([
    'Alder 2031-05-06T07:10Z 2031-05-06T08:30Z One',
    'Alder 2031-05-06T20:00Z 2031-05-06T22:00Z Two',
    'Alder 2031-05-06T07:00Z 2031-05-07T09:00Z Three',
    expect.stringContaining('The start "2031-05-06" is not a date with a time of day'),
  ]);
});

test('the sheet is asked for where several have bookings', async () => {
  const sheet = (title: string): string[][] => [HEADER, ['Alder', '2031-05-06', '9:00', '10:00', '', title]];
  const file = workbook({ May: sheet('One'), June: sheet('Two') });
  await expect(open(file)).rejects.toMatchObject({ option: 'sheet', outline: { sheets: ['May', 'June'] } });
  expect(await linesIn(file, { sheet: 'June' })).toEqual([expect.stringContaining('Two')]);
});

test('a damaged workbook is refused', async () => {
  await expect(open(workbook({ May: [HEADER] }).subarray(0, 300))).rejects.toThrow('or it is damaged');
});

test.each([
  ['unpacks to more than 1 MB', ' '.repeat(2 ** 21)],
  ['too many cells', '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'],
])('a small file that would fill the memory is refused: %s', async (message, xml) => {
  const limits = { unpackedMegabytes: 1, heapMegabytes: 128, seconds: 50 };
  await expect(workbookGrids(workbook({ May: xml }), limits)).rejects.toThrow(message);
});
