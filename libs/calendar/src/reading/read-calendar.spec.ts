import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { UnreadableFile } from '../schedule.js';
import { readCalendar } from './read-calendar.js';
import { at, calendar, component, event, OPTIONS, periods, read, readOne, TUESDAY } from './testing/samples.js';

const CAFE = calendar(event(...TUESDAY, 'SUMMARY:Café; €5', 'LOCATION:Alder'));

describe('an event', () => {
  test('gives its texts unescaped, and not those of its alarm', () => {
    const item = readOne(
      component('VALARM', 'DESCRIPTION:Reminder', 'DURATION:PT5M'),
      ...TUESDAY,
      'UID:one',
      'SUMMARY;LANGUAGE=en:Board\\, all\u2028END:VEVENT\u2028day',
      'location: Alder\\; east ',
      'DESCRIPTION;ALTREP="cid:a;b":Tea\\nC:\\\\new',
      'CLASS:PRIVATE',
      'STATUS:tentative',
      'X-ROOMLOG-ROOM-ID:a\\,b',
    );

    const title = 'Board, all\u2028END:VEVENT\u2028day';
    const period = { start: at('2031-05-06T07:00'), end: at('2031-05-06T08:00') };
    const texts = { room: 'Alder; east', title, note: 'Tea\nC:\\new', roomlog: { 'room-id': 'a,b' } };
    expect(item).toEqual({
      number: 1,
      uid: 'one',
      title,
      sittings: [{ ...period, ...texts, status: 'tentative', private: true }],
    });
  });

  test.each([
    ['DTSTART:20310506T090000Z', 'DTEND:20310506T100000Z', '2031-05-06T09:00 2031-05-06T10:00'],
    ['DTSTART:20310506T090000', 'DTEND:20310506T100000', '2031-05-06T07:00 2031-05-06T08:00'],
    ['DTSTART:2031-05-06T09:00:00Z', 'DURATION:PT5400S', '2031-05-06T09:00 2031-05-06T10:30'],
    ['DTSTART;VALUE=DATE:20310330', 'DTEND;VALUE=DATE:20310331', '2031-03-29T23:00 2031-03-30T22:00'],
    ['DTSTART:20310330', 'SUMMARY:No end', '2031-03-29T23:00 2031-03-30T22:00'],
    ['DTSTART:20310329T090000', 'DURATION:P1D', '2031-03-29T08:00 2031-03-30T07:00'],
    ['DTSTART:20310329T090000', 'DURATION:PT24H', '2031-03-29T08:00 2031-03-30T08:00'],
  ])('with %s and %s', (start, end, period) => {
    expect(periods(readOne(start, end))).toEqual([period]);
  });

  test.each([
    ['DTSTART:20310506T090000Z', 'SUMMARY:Open', 'no-end', 'neither a DTEND nor a DURATION'],
    ['DTSTART:20310506T090000Z', 'DURATION:PT0S', 'no-end', 'the moment that it starts'],
    ['DTEND:20310506T090000Z', 'SUMMARY:When', 'no-end', 'no DTSTART'],
    ['DTSTART:20310506T090000Z', 'DTEND:20310506T080000Z', 'unreadable', 'ends before it starts'],
    ['DTSTART:20310230T090000Z', 'DURATION:PT1H', 'unreadable', '20310230T090000Z'],
    ['DTSTART:20310506T090000Z', 'DURATION:-PT1H', 'unreadable', '-PT1H'],
    ['DTSTART:20310506T090000', 'DURATION:P99999999999D', 'unreadable', 'P99999999999D'],
    ['DTSTART:19600506T090000Z', 'DURATION:PT1H', 'unreadable', '1970 to 2999'],
    ['DTSTART;TZID="Europe/Berlin:20310506T090000"', 'DURATION:PT1H', 'unreadable', 'DTSTART;TZID='],
  ])('with %s and %s is a flaw that spoils no other', (start, end, code, cause) => {
    const [bad, good] = read(calendar(event(start, end), event(...TUESDAY, 'a stray line', 'GEO;=:')));

    expect(bad).toMatchObject({ sittings: [], flaw: { code } });
    expect(bad?.flaw?.detail).toContain(cause);
    expect(good?.sittings).toHaveLength(1);
  });

  test('may have a long note, but not thousands of parameters', () => {
    expect(readOne(...TUESDAY, `DESCRIPTION;A="b:c":${'=;'.repeat(50_000)}`).sittings[0]?.note).toHaveLength(100_000);
    expect(readOne(...TUESDAY, `DESCRIPTION${';A=b'.repeat(50_000)}:Tea`).flaw?.code).toBe('unreadable');
  });
});

describe('a file', () => {
  const readBytes = (bytes: Buffer, encoding?: string) => [...readCalendar(bytes, { ...OPTIONS, encoding })];
  const foldedAtEveryByte = Buffer.from(CAFE)
    .toString('latin1')
    .replaceAll(/[^\r\n]/g, '$&\r\n ');

  test.each([
    ['a BOM', Buffer.from(`\uFEFF${CAFE}`), undefined],
    ['LF and empty lines', Buffer.from(`\n${CAFE.replaceAll('\r', '\n')}`), undefined],
    ['folds within names and letters', Buffer.from(foldedAtEveryByte, 'latin1'), undefined],
    ['UTF-16, if told', Buffer.from(`\uFEFF${CAFE}`, 'utf16le'), 'utf-16le'],
    ['ISO 8859-15, if told', Buffer.from(CAFE.replace('€', '\xa4'), 'latin1'), 'iso-8859-15'],
    ['Windows-1252, if told', Buffer.from(CAFE.replace('€', '\x80'), 'latin1'), 'windows-1252'],
  ])('with %s reads as the clean one', (_, bytes, encoding) => {
    expect(readBytes(bytes, encoding)).toEqual(read(CAFE));
  });

  test.each([
    [Buffer.from(CAFE, 'latin1'), undefined, 'not in UTF-8', 'encoding'],
    [Buffer.from(CAFE), 'klingon', '"klingon"', 'encoding'],
    [Buffer.from('room,start,end'), undefined, 'no line BEGIN:VCALENDAR', undefined],
  ])('that cannot be read says so before its first item: %#', (bytes, encoding, cause, option) => {
    const open = () => readCalendar(bytes, { ...OPTIONS, encoding });

    expect(open).toThrow(cause);
    expect(open).toThrow(expect.objectContaining({ constructor: UnreadableFile, option }));
  });

  test('loses no event over a repeated or missing UID, in any of its calendars', () => {
    const twin = event('UID:twin', ...TUESDAY);
    const items = read(
      calendar('METHOD:CANCEL', twin, component('VTODO', ...TUESDAY)) + calendar(twin, event(...TUESDAY)),
    );

    expect(items.map(({ number, uid, sittings }) => [number, uid, sittings[0]?.status])).toEqual([
      [1, 'twin', 'cancelled'],
      [2, 'twin', 'confirmed'],
      [3, undefined, 'confirmed'],
    ]);
  });

  test('that was cut short says so of its last event', () => {
    const items = read(CAFE + CAFE.slice(0, CAFE.indexOf('der')));

    expect(items.map(({ flaw }) => flaw?.detail)).toEqual([undefined, expect.stringContaining('no END:VEVENT')]);
  });

  test('damaged anywhere gives flaws or sound sittings, and throws nothing', () => {
    const zone = component('STANDARD', 'DTSTART:16011028T030000', 'TZOFFSETFROM:+0200', 'TZOFFSETTO:+0100');
    const body = [
      component('VTIMEZONE', 'TZID:Ours', zone),
      event('UID:a', 'DTSTART;TZID=Ours:20310506T090000', 'DURATION:PT1H', 'RRULE:FREQ=DAILY;UNTIL=20310512T000000Z'),
      event('UID:a', 'RECURRENCE-ID;RANGE=THISANDFUTURE:20310508T080000Z', ...TUESDAY),
      event(...TUESDAY, 'RDATE;VALUE=PERIOD:20310601T090000Z/PT2H', 'EXDATE:20310506'),
    ].join('\r\n');
    const damage = fc.tuple(fc.nat(body.length), fc.constantFrom('', '\n', ...':;=",/\\09TZ'.split('')));

    fc.assert(
      fc.property(fc.array(damage, { maxLength: 4 }), (edits) => {
        const text = edits.reduce((all, [place, put]) => all.slice(0, place) + put + all.slice(place + 1), body);
        const sittings = read(calendar(text)).flatMap((item) => item.sittings);
        expect(sittings.filter(({ start, end }) => !(start >= 0 && start < end))).toEqual([]);
      }),
      { seed: 1, numRuns: 150 },
    );
  });
});
