import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import ICAL from 'ical.js';
import { expect, test } from 'vitest';
import { readInvitation } from '../reading/read-invitation.js';
import type { BookedEvent } from './calendar-event.js';
import { eventsIn, textOf } from './testing/second-reader.js';
import { writeCalendar, writeMessage } from './write-calendar.js';

const HOUR = 3_600_000;
const start = Date.UTC(2031, 0, 14, 8, 30);
const anEvent = (more: Partial<BookedEvent> = {}): BookedEvent => {
  return { uid: 'one', sequence: 0, stamp: start, start, end: start + HOUR, title: 'Review', ...more };
};
const reading = { zone: 'UTC', horizon: Date.UTC(2040, 0, 1) };

test('any text comes back from a second parser as it was, in lines of at most 75 bytes', async () => {
  const pieces = fc.constantFrom(
    '\\',
    ';',
    ',',
    ':',
    '"',
    '^',
    ' ',
    '\n',
    'END:VEVENT',
    'ü',
    '会議',
    '🎉',
    'x'.repeat(40),
  );
  const texts = fc.array(pieces, { maxLength: 30 }).map((parts) => `a${parts.join('')}z`);
  const comesBack = fc.asyncProperty(texts, async (title) => {
    const written = await text(writeCalendar({ name: title }, [[anEvent({ title, location: title })], []]));

    expect(eventsIn(written).map(({ summary, location }) => [textOf(summary), textOf(location)])).toEqual([
      [title, title],
    ]);
    expect(written.split('\r\n').filter((line) => Buffer.byteLength(line) > 75 || /[\r\n]/.test(line))).toEqual([]);
    expect(written.isWellFormed()).toBe(true);
  });
  await fc.assert(comesBack, { seed: 10, numRuns: 200 });
});

// node-ical reads this one wrongly, as a backslash and a line break.
test('a backslash before an n is escaped', () => {
  expect(writeMessage({ method: 'REQUEST', events: [anEvent({ title: 'C:\\new' })] })).toContain(
    'SUMMARY:C:\\\\new\r\n',
  );
});

test('no line can be forged by a name, an address or a note', () => {
  const name = 'Eve";ROLE=CHAIR:x\r\nATTENDEE:mailto:eve@x.example';
  const attendees = [{ name, address: 'a%b?c@x.example' }];
  const description = 'one\rSTATUS:CANCELLED\r\nthree\u2028four\u0000';

  const written = writeMessage({ method: 'REQUEST', events: [anEvent({ attendees, description })] });

  const event = new ICAL.Component(ICAL.parse(written)).getFirstSubcomponent('vevent');
  expect(event?.getAllProperties('attendee').map((property) => property.toJSON())).toEqual([
    ['attendee', { cn: name.replace('\r', ''), rsvp: 'FALSE' }, 'cal-address', 'mailto:a%25b%3Fc@x.example'],
  ]);
  expect(eventsIn(written)).toMatchObject([{ description: 'one\nSTATUS:CANCELLED\nthree\nfour' }]);
  expect(written).not.toMatch(/^STATUS/m);
});

test('a reply names the room, its answer, and the dates that it is about', () => {
  const room = { address: 'alder@rooms.example', name: 'Alder', kind: 'ROOM', answer: 'DECLINED' };
  const about = { recurrenceId: start, andFuture: true, sequence: 3 };
  const events = [anEvent({ ...about, organizer: { address: 'ann@hotel.example' }, attendees: [room] })];
  const midnight = Date.UTC(2031, 0, 13, 23);
  const wholeDay = anEvent({ start: midnight, end: midnight + 24 * HOUR, allDayIn: 'Europe/Berlin' });

  expect(readInvitation(writeMessage({ method: 'REPLY', events }), reading)).toMatchObject({
    method: 'REPLY',
    sequence: 3,
    organizer: { address: 'ann@hotel.example' },
    attendees: [room],
    items: [{ occurrence: { recurrenceId: start, andFuture: true } }],
  });
  expect(writeMessage({ method: 'REPLY', events: [wholeDay] })).toContain(
    'DTSTART;VALUE=DATE:20310114\r\nDTEND;VALUE=DATE:20310115\r\n',
  );
});

// ical.js knows no zones by name, so it has only the VTIMEZONE to go by.
test.each([
  'Europe/Berlin',
  'America/New_York',
  'Australia/Lord_Howe',
  'America/Santiago',
  'Africa/Casablanca',
  'Asia/Jerusalem',
  'Asia/Kolkata',
])("a series' VTIMEZONE follows the clocks of %s", (zone) => {
  const days = Array.from({ length: 300 }, (_, index) => start + index * 5 * 24 * HOUR);
  const repeats = { rrule: 'FREQ=DAILY', until: Math.max(...days), zone, exdates: [] };

  const written = writeMessage({ method: 'REQUEST', events: [anEvent({ repeats })] });

  const defined = new ICAL.Timezone(new ICAL.Component(ICAL.parse(written)).getFirstSubcomponent('vtimezone')!);
  const clock = new Intl.DateTimeFormat('sv', { timeZone: zone, dateStyle: 'short', timeStyle: 'medium' });
  const readBack = days.map((instant) => {
    const time = ICAL.Time.fromDateTimeString(clock.format(instant).replace(' ', 'T'));
    time.zone = defined;
    return time.toUnixTime() * 1000;
  });
  expect(readBack).toEqual(days);
});
