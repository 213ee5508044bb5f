import { init } from 'i18next';
import { beforeAll, expect, test, vi } from 'vitest';
import { readSheet } from './read-sheet.js';

vi.mock('../../language.js', () => ({ locale: 'en-GB' }));
beforeAll(() => init({ lng: 'en', keySeparator: false, nsSeparator: false, interpolation: { escapeValue: false } }));

const titlesIn = (text: string) => readSheet(text).sessions.map(({ title }) => title);
const timed = (...rows: string[]) => ['title|date|start|end', ...rows].join('\n').replaceAll('|', '\t');

test.each(['\t', ',', ';'])('reads columns in any order and case, parted by %j, below a title', (delimiter) => {
  const rows = [
    ['\uFEFFSessions, 2031'],
    [],
    ['Room', 'SPEAKER(S)', 'End time', 'Title', 'Start', 'Size', 'Layout', 'Needs', 'Equipment'],
    [
      'A',
      '"Ann, Bob & Cem"',
      '2031-05-06 10:00',
      '"Say ""no"";\nkindly"',
      '2031-05-06T09:00',
      '"1,200"',
      'Theater',
      'Stage',
      'Mic',
    ],
    ['', '', ''],
    ['B', '', '', 'Quiz'],
  ];

  expect(readSheet(rows.map((row) => row.join(delimiter)).join('\r\n'))).toEqual({
    sessions: [
      {
        title: 'Say "no"; kindly',
        period: { start: '2031-05-06T09:00', end: '2031-05-06T10:00' },
        attendees: 1200,
        layout: 'theatre',
        speakers: ['Ann', 'Bob', 'Cem'],
        needs: ['Stage', '1 × Mic'],
      },
      { title: 'Quiz', attendees: '', layout: '', speakers: [], needs: [] },
    ],
    faults: [],
    ignored: ['Room'],
    needsOrder: false,
  });
});

test('keeps the commas and quotation marks of cells that were copied as they stand', () => {
  expect(titlesIn('Title\nFast, cheap; good')).toEqual(['Fast, cheap; good']);
  expect(titlesIn('Title\tSize\n"Done" is a 12" word\t5')).toEqual(['"Done" is a 12" word']);
});

test('skips a header that is repeated, and keeps a title below an empty first cell', () => {
  expect(titlesIn('size\ttitle\n\tOne\nsize\ttitle\n\tTwo')).toEqual(['One', 'Two']);
});

test.each([
  ['2031-05-06|9:00|10.30', '2031-05-06T09:00', '2031-05-06T10:30'],
  ['6.5.2031|12:00 AM|12:30\u202Fp.m.', '2031-05-06T00:00', '2031-05-06T12:30'],
  ['Tue, 6 May 2031|9am|1:15:00 PM', '2031-05-06T09:00', '2031-05-06T13:15'],
  ['May 6, 2031|22:00|00:00', '2031-05-06T22:00', '2031-05-07T00:00'],
  ['6-May-31|22:00|24:00', '2031-05-06T22:00', '2031-05-07T00:00'],
  ['2031-05-06 00:00:00|09:00|2 pm', '2031-05-06T09:00', '2031-05-06T14:00'],
  ['|5/26/2031 9:00 PM|5/27/2031 1:00 AM', '2031-05-26T21:00', '2031-05-27T01:00'],
  ['|2031-05-06T09:00:00+0100|10:00', '2031-05-06T09:00+01:00', '2031-05-06T10:00+01:00'],
  ['|2031-10-26T02:30+02:00|2031-10-26T01:15:00.000Z', '2031-10-26T02:30+02:00', '2031-10-26T01:15Z'],
])('reads the time %j', (cells, start, end) => {
  expect(readSheet(timed(`Talk|${cells}`))).toMatchObject({ faults: [], sessions: [{ period: { start, end } }] });
});

test('takes the order of day and month from another row or from the user, and never guesses it', () => {
  const unclear = 'Talk|05/06/2031|9:00|10:00';
  const firstStart = (...args: Parameters<typeof readSheet>) => readSheet(...args).sessions[0]?.period?.start;

  expect(readSheet(timed(unclear))).toMatchObject({
    faults: ['Row 2: In "05/06/2031", either the day or the month could come first.'],
    needsOrder: true,
  });
  expect(firstStart(timed(unclear), 'month-first')).toBe('2031-05-06T09:00');
  expect(firstStart(timed(unclear, 'Quiz|13/06/2031|9:00|10:00'))).toBe('2031-06-05T09:00');
});

test.each([
  [timed('', 'Talk|2031-02-30|9:00|10:00'), 'Row 3: "2031-02-30" is not a date'],
  [timed('Talk|2031-05-06|09:00-10:00|'), 'Row 2: "09:00-10:00" is not a time'],
  [timed('Talk|2031-05-06|13:00 pm|14:00'), 'Row 2: "13:00 pm" is not a time'],
  [timed('Talk|2031-05-06|1:00|2:00 pm'), 'Row 2: "1:00" needs am or pm'],
  [timed('Talk|2031-05-06|11:00|1:00'), 'Row 2: The end, "1:00", is not after the start'],
  [timed('Talk||9:00|10:00'), 'Row 2: "9:00" has no date'],
  [timed('Talk|2031-05-06|9:00|'), 'Row 2: It has a start but no end'],
  [timed('Talk|2031-05-06||'), 'Row 2: It has a date but no times'],
  ['title,size\n"Two\nlines",5\n,5', 'Row 3: It has no title'],
  ['title,size\nTalk,20-30', 'Row 2: The size "20-30" is not a whole number'],
  ['title,size\nTalk,20\n---,---\nTotal,20', 'Row 4: "Total" looks like a sum'],
  ['title,people\nTalk,20', 'Row 2: "20" is a number, not a name'],
  ['title,layout\nTalk,Cabaret', 'Row 2: "Cabaret" is not a layout'],
  ['size,title\n5,Fast, cheap', 'Row 2: It has more cells than the header'],
  ['title,size\nTalk,5\n"Quiz,5\nGala,5', 'Row 3: A quotation mark is never closed'],
  ['Title,Topic\nTalk,Art', 'Row 1: "Title" and "Topic" mean the same'],
  ['Keynote,5', 'No header was found'],
  ['title,size\n', 'There are no sessions'],
])('names the row and the cause in %j', (text, fault) => {
  expect(readSheet(text).faults).toEqual([expect.stringContaining(fault)]);
});
