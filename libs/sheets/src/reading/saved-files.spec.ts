import { stringify } from 'csv-stringify/sync';
import { describe, expect, test } from 'vitest';
import { csvGrid } from './csv-grid.js';
import { itemsIn, linesIn, open } from './testing/tables.js';

const HEADER = 'room,start,end,title';
const [ONE, TWO] = ['Alder,2031-05-06 09:00,2031-05-06 10:30,Café', 'Birch,2031-05-14 22:00,2031-05-15 01:00,Party'];
const CLEAN = `${HEADER}\n${ONE}\n${TWO}\n`;
const LINES = ['Alder 2031-05-06T07:00Z 2031-05-06T08:30Z Café', 'Birch 2031-05-14T20:00Z 2031-05-14T23:00Z Party'];

describe('a file as people save it', () => {
  test.each(
    Object.entries({
      clean: CLEAN,
      semicolons: CLEAN.replaceAll(',', ';'),
      tabs: CLEAN.replaceAll(',', '\t'),
      "Excel's sep= line": `\uFEFFsep=~\r\n${CLEAN.replaceAll(',', '~')}`,
      'a BOM and quotes': `\uFEFF${CLEAN.replaceAll(/[^,\n]+/g, '"$&"')}`,
      'mixed line ends': `${HEADER}\r\n${ONE}\r${TWO}`,
      'spaces around quotes': CLEAN.replaceAll(/[^,\n]+/g, ' "$&" '),
      'case and spacing': CLEAN.replace(HEADER, ' ROOM , Start_Time,End  time (local),"Event\nName"'),
      German: CLEAN.replace(HEADER, 'Raum,Beginn,Ende,Betreff'),
      French: CLEAN.replace(HEADER, 'Salle,Date de début,Date de fin,Objet'),
      Spanish: CLEAN.replace(HEADER, 'Sala,Inicio,Fin,Título'),
      'title rows': `Rooms, May, by date, all, of them\nHotel;Berlin\n\n${CLEAN.replaceAll(',', ';')}`,
      'empty rows': `\n,,,\n${HEADER}\n\n${ONE}\n , ,,\n${TWO}\n\n`,
      'ragged rows': `${HEADER},note\n${ONE}\n${TWO},,,,\n`,
      'an empty first column': CLEAN.replaceAll(/^(?=.)/gm, ','),
      'a repeated header': `${HEADER}\n${ONE}\n${HEADER}\n${TWO}`,
      'a date and two times':
        'Date,From,To,Room,Title\n6/5/31,9am,10:30 AM,Alder,Café\n14/5/31,10 p.m.,1:00am,Birch,Party',
      'two dates and two times':
        'Subject,Start Date,Start Time,End Date,End Time,Location\n' +
        'Café,5/6/2031,9:00:00 AM,5/6/2031,10:30:00 AM,Alder\nParty,5/14/2031,10:00:00 PM,5/15/2031,1:00:00 AM,Birch',
      'a range': 'Datum;Zeit;Raum;Titel\n06.05.2031;9.00 – 10.30 Uhr;Alder;Café\n14.05.2031;22:00-01:00;Birch;Party',
      'bare minutes': 'room,start,duration,title\nAlder,2031-05-06 09:00,90,Café\nBirch,2031-05-14 22:00,180,Party',
      'bare hours': 'room;start;Dauer (Std.);title\nAlder;2031-05-06 09:00;1,5;Café\nBirch;2031-05-14 22:00;3;Party',
      'times in UTC':
        'room,Start (UTC),End (UTC),title\nAlder,2031-05-06 7:00,8:30,Café\nBirch,2031-05-14 20:00,23:00,Party',
      'a zone for each row': `${HEADER},Time zone\n${ONE}\nBirch,2031-05-14 21:00,24:00,Party,Europe/London`,
    }),
  )('with %s', async (_, file) => {
    expect(await linesIn(file)).toEqual(LINES);
  });

  test.each([
    ['windows-1252', Buffer.from(CLEAN.replace('Party', '\u0080 5'), 'latin1'), /line 2 has ".*10:30,Caf�"/],
    ['utf-16le', Buffer.from(`\uFEFF${CLEAN.replace('Party', '€ 5')}`, 'utf16le'), /line 1/],
  ])('in %s, once that is said', async (encoding, file, place) => {
    await expect(open(file)).rejects.toMatchObject({ option: 'encoding', message: expect.stringMatching(/not UTF-8/) });
    await expect(open(file)).rejects.toThrow(place);
    expect(await linesIn(file, { encoding })).toEqual([LINES[0], LINES[1]?.replace('Party', '€ 5')]);
  });

  test.each([
    ['', 'The file is empty.'],
    [','.repeat(2 ** 21), 'a line of over a megabyte'],
    [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'old xls workbook'],
    ['room,start,title\nAlder,2031-05-06 09:00,One', 'No column was found for: end.'],
  ])('or says why not: %#', async (file, message) => {
    await expect(open(file)).rejects.toThrow(message);
  });
});

test('a file is refused before its cells fill the memory', async () => {
  await expect(csvGrid('a\n'.repeat(11), {}, 100)).rejects.toThrow('too many cells');
});

test.each([`${HEADER},note`, 'title,start,end,room'])('a second table, headed %s, is not guessed at', async (other) => {
  await expect(open(`${HEADER}\n${ONE}\n${other}\n${TWO}`)).rejects.toThrow('The file holds several tables');
});

describe('the mapping', () => {
  test('is asked for where headings are not known, and the rest is still found', async () => {
    const file = `Plan\n${CLEAN.replace(HEADER, 'Huone,Alku,Alku,Title')}`;
    const outline = { columns: ['Huone', 'Alku', 'Alku (C)', 'Title'], mapping: { title: 'Title' } };
    await expect(open(file)).rejects.toMatchObject({ option: 'mapping', outline });
    expect(await linesIn(file, { mapping: { room: 'huone', start: 'Alku', end: 'Alku (C)' } })).toEqual(LINES);
    await expect(open(CLEAN, { mapping: { note: 'Memo' } })).rejects.toThrow('No column is called "Memo"');
  });

  test('loses no row of a file without a header', async () => {
    const mapping = { room: 'Column A', start: 'Column B', end: 'Column C', title: 'Column D' };
    await expect(open(`${ONE}\n${TWO}`)).rejects.toMatchObject({ outline: { columns: Object.values(mapping) } });
    expect(await linesIn(`${ONE}\n${TWO}`, { mapping })).toEqual(LINES);
  });

  test('can leave a column out', async () => {
    const file = `${HEADER},status\n${ONE},Invoiced`;
    expect(await linesIn(file)).toEqual([expect.stringContaining('"Invoiced" in the column "status" is not known')]);
    expect(await linesIn(file, { mapping: { status: '' } })).toEqual([LINES[0]]);
  });
});

describe('a row', () => {
  test('carries more than an event does', async () => {
    const [full, odd] = await itemsIn(
      `${HEADER},Notes,Status,Private,Customer,Phone,E-mail,Pax,Set-up,Hotel,Room ID,Booking ID,UID\n` +
        `${ONE},"a\r\nb",Held,yes,Ann,0301,a@example.com,"1,200",Theater,Spree,alder,b-1,u-1\n` +
        `${TWO},,storniert,,,,,about 20,U-shape`,
    );
    expect(full).toMatchObject({ number: 1, uid: 'u-1', title: 'Café' });
    expect(full?.sittings[0]).toMatchObject({
      note: 'a\nb',
      status: 'tentative',
      private: true,
      customer: { name: 'Ann', phone: '0301', email: 'a@example.com' },
      attendees: 1200,
      layout: 'theatre',
      area: 'Spree',
      roomlog: { 'room-id': 'alder', 'booking-id': 'b-1' },
    });
    expect(odd?.sittings[0]).toMatchObject({ status: 'cancelled', note: 'Set-up: U-shape\nPax: about 20' });
  });

  test.each(['1200', '1.200', '1 200', '1200.0', '1.200E+03'])('has a head count of %s', async (count) => {
    expect(await itemsIn(`${HEADER},pax\n${ONE},${count}`)).toMatchObject([{ sittings: [{ attendees: 1200 }] }]);
  });

  test('has the texts that an export guarded against formulas, as they were', async () => {
    const titles = ['=2+3', '+49 30', '-5', '@home', '＝x', "'tis", 'Müller, "Q4" review'];
    const rows = titles.map((title) => [...ONE.split(',').slice(0, 3), title]);
    const items = await itemsIn(`${HEADER}\n${stringify(rows, { escape_formulas: true })}`);
    expect(items.map(({ title }) => title)).toEqual(titles);
  });

  test.each([
    ['"Open', 'unreadable: A quotation mark is opened and not closed'],
    ['Lunch, with Bob', 'unreadable: "with Bob" stands past the last column'],
    ['55" screen', 'Z 55" screen'],
    ['"Big" day', 'Z "Big" day'],
  ])('titled %s spoils no other', async (title, line) => {
    const odd = ONE.replace('Café', title);
    const lines = await linesIn([HEADER, odd, ONE, TWO.replace('Party', '"Party"'), odd, ONE].join('\n'));
    expect(lines).toEqual([expect.stringContaining(line), ...LINES, expect.stringContaining(line), LINES[0]]);
  });

  test('is neither lost nor repeated in a long file', async () => {
    const titles = Array.from({ length: 2500 }, (_, index) => `é${index}`);
    const table = await open(
      [HEADER, ...titles.map((title) => `${ONE.replace('Café', `"${title}"`)},"\r\n"`)].join('\r\n'),
    );
    expect(table.size).toBe(2500);
    expect([...table.items].map(({ title }) => title)).toEqual(titles);
  });
});
