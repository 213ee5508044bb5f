import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { parse } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/universal';
import { describe, expect, test, vi } from 'vitest';
import { guarded, unguarded } from './formula-guard.js';
import type { Sheet, SheetCell } from './sheet.js';
import { writeCsv } from './write-csv.js';
import { writeWorkbook } from './write-workbook.js';

const SHEET: Sheet<SheetCell[]> = {
  name: 'Bookings',
  columns: [
    { heading: 'Title', width: 30, cell: ([title]) => title },
    { heading: 'Start', width: 18, shows: 'minutes', cell: ([, start]) => start },
    { heading: 'Seats', width: 8, cell: (row) => row[2] },
  ],
};
const MORNING = new Date('2031-10-06T09:00Z');

const bytesOf = (pieces: AsyncIterable<string | Uint8Array>) => buffer(Readable.from(pieces));
const sheetsIn = async (bytes: Buffer) => readXlsxFile(new Uint8Array(bytes).buffer);

describe('CSV', () => {
  test('has a byte order mark, CRLF, and times that Excel reads', async () => {
    const rows = [
      ['Müller; Sohn', MORNING, 12],
      [null, new Date('2031-10-06T09:30:15Z'), undefined],
    ];

    expect(String(await bytesOf(writeCsv(SHEET, [rows, []])))).toBe(
      '\uFEFFTitle,Start,Seats\r\n"Müller; Sohn",2031-10-06 09:00,12\r\n,2031-10-06 09:30:15,\r\n',
    );
  });

  test.each([
    ['semicolon', ';'],
    ['tab', '\t'],
  ] as const)('can be parted by a %s', async (separator, delimiter) => {
    const bytes = await bytesOf(writeCsv(SHEET, [[['a;b\tc,d', MORNING, 1]]], separator));

    expect(parse(bytes, { bom: true, delimiter })[1]).toEqual(['a;b\tc,d', '2031-10-06 09:00', '1']);
  });

  test.each(['=2+3', '+49 30', '-1', '@SUM(A1)', '\t=1', '＝1', "'=2+3", "''-1"])(
    'guards %j, and gets it back',
    (text) => {
      expect(guarded(text)).toBe(`'${text}`);
      expect(unguarded(guarded(text))).toBe(text);
    },
  );

  test.each(["'tis", "'", 'a=b', ''])('leaves %j alone', (text) => {
    expect([guarded(text), unguarded(text)]).toEqual([text, text]);
  });
});

describe('a workbook', () => {
  test('has date cells, a frozen header and widths, and no formula', async () => {
    const texts = ['=2+3', '007', '<b>&amp;', '_x0041_x0042_', 'a\r\nb', '\uFFFF', '#N/A'];

    const bytes = await bytesOf(writeWorkbook(SHEET, [texts.map((text) => [text, MORNING, 12])]));

    expect(await sheetsIn(bytes)).toEqual([
      { sheet: 'Bookings', data: [['Title', 'Start', 'Seats'], ...texts.map((text) => [text, MORNING, 12])] },
    ]);
    const xml = strFromU8(unzipSync(bytes)['xl/worksheets/sheet1.xml'] ?? new Uint8Array());
    expect(xml).toMatch(/<pane ySplit="1"[^>]*state="frozen"[^]*<col [^>]*width="30"/);
    expect(xml).not.toMatch(/<f>|\uFFFF/);
  });

  test('shortens a text that Excel could not hold', async () => {
    const [sheet] = await sheetsIn(await bytesOf(writeWorkbook(SHEET, [[['x'.repeat(40_000)]]])));

    expect(sheet?.data[1]?.[0]).toBe(`${'x'.repeat(32_766)}…`);
  });

  test('goes on in another sheet when one is full', async () => {
    const sheets = await sheetsIn(await bytesOf(writeWorkbook(SHEET, [[['a'], ['b']], [['c']]], 3)));

    expect(sheets.map(({ sheet, data }) => [sheet, ...data.map(([title]) => title)])).toEqual([
      ['Bookings', 'Title', 'a', 'b'],
      ['Bookings_2', 'Title', 'c'],
    ]);
  });
});

describe.each([
  ['CSV', writeCsv],
  ['a workbook', writeWorkbook],
])('%s without an end', (_, write) => {
  function endless() {
    const state = { taken: 0, isClosed: false };
    function* pages(): Generator<SheetCell[][]> {
      try {
        for (;;)
          yield Array.from({ length: 50 }, (__, row) => [
            `Row ${row} of page ${state.taken}`,
            MORNING,
            (state.taken += 1),
          ]);
      } finally {
        state.isClosed = true;
      }
    }
    return { state, pieces: write(SHEET, pages()) };
  }

  test('waits for its reader, and lets go of the list when the reader does', async () => {
    const { state, pieces } = endless();
    for (let piece = 0; piece < 3; piece++) await pieces.next();

    // Other work for zlib's threads, which a writer that ran on would be given in the meantime too.
    const meanwhile = () => bytesOf(writeWorkbook(SHEET, [[['a']]])).then(() => nextTurn());
    await meanwhile();
    const { taken } = state;
    await meanwhile();
    expect(state).toEqual({ taken, isClosed: false });

    await pieces.return(undefined);
    await vi.waitFor(() => expect(state.isClosed).toBe(true), { timeout: 20_000 });
  });
});

test('a workbook whose list fails is never finished', async () => {
  function* pages(): Generator<SheetCell[][]> {
    yield [['a']];
    throw new Error('the disk is gone');
  }

  await expect(bytesOf(writeWorkbook(SHEET, pages()))).rejects.toThrow('the disk is gone');
});
