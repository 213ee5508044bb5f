import { expect, test } from 'vitest';
import { UnreadableFile } from '../schedule.js';
import { readInvitation } from './read-invitation.js';
import { at, calendar, event, OPTIONS, starts, TUESDAY } from './testing/samples.js';

const message = (method: string, ...events: string[]) =>
  readInvitation(calendar(`METHOD:${method}`, ...events), OPTIONS);

test('a request gives its version, its people, and its series as written and as expanded', () => {
  const invitation = message(
    'request',
    event(
      'UID:a',
      'SEQUENCE:3',
      'DTSTAMP:20310501T101500Z',
      'ORGANIZER;CN="Lee, Ann";SENT-BY="mailto:Bo@example.com":MAILTO:Ann@Example.com',
      'ATTENDEE;CUTYPE=room;PARTSTAT=NEEDS-ACTION:mailto:alder@example.com',
      'ATTENDEE;EMAIL=cy@example.com:/1234/principal/',
      ...TUESDAY,
      'RRULE:FREQ=WEEKLY;UNTIL=20310520T070000Z;BYDAY=TU',
      'EXDATE;TZID=W. Europe Standard Time:20310513T090000',
    ),
    event('UID:a', 'SEQUENCE:4', 'RECURRENCE-ID:20310520T070000Z', 'DTSTART:20310521T070000Z', 'DURATION:PT1H'),
  );

  expect(invitation).toMatchObject({
    method: 'REQUEST',
    uid: 'a',
    sequence: 3,
    stamp: at('2031-05-01T10:15'),
    organizer: { address: 'ann@example.com', name: 'Lee, Ann', sentBy: 'bo@example.com' },
    attendees: [
      { address: 'alder@example.com', kind: 'ROOM', answer: 'NEEDS-ACTION' },
      { address: 'cy@example.com', email: 'cy@example.com' },
    ],
    items: [{ overrides: [{ recurrenceId: at('2031-05-20T07:00'), sequence: 4, attendees: [] }] }],
  });
  expect(invitation.items[0]?.repeats).toEqual({
    first: { start: at('2031-05-06T07:00'), end: at('2031-05-06T08:00') },
    rrule: 'FREQ=WEEKLY;BYDAY=TU;UNTIL=20310520T070000Z',
    zone: 'Europe/Berlin',
    exdates: [at('2031-05-13T07:00')],
    rdates: [],
  });
  expect(starts(invitation.items[0])).toEqual(['2031-05-06T07:00', '2031-05-21T07:00']);
});

test.each([
  ['STATUS:CANCELLED', undefined],
  ['RECURRENCE-ID;TZID=Europe/London:20310513T080000', { recurrenceId: at('2031-05-13T07:00'), andFuture: false }],
  ['RECURRENCE-ID;RANGE=THISANDFUTURE:20310513T070000Z', { recurrenceId: at('2031-05-13T07:00'), andFuture: true }],
])('a cancellation with no times but %s says what it is for', (line, occurrence) => {
  const { method, sequence, items } = message('CANCEL', event('UID:a', line));

  expect([method, sequence]).toEqual(['CANCEL', 0]);
  expect(items.map((item) => item.occurrence)).toEqual([occurrence]);
});

test("a day of an all-day series is the hotel's, in whichever zone it is named", () => {
  const moved = event('UID:a', 'RECURRENCE-ID;TZID=Tokyo Standard Time:20310513T000000', 'DTSTART;VALUE=DATE:20310514');

  expect(message('REQUEST', moved).items[0]?.occurrence?.recurrenceId).toBe(at('2031-05-12T22:00'));
});

test.each([
  ['no event', []],
  ['no UID', [event(...TUESDAY)]],
  ['more than one event', [event('UID:a', ...TUESDAY), event('UID:a', ...TUESDAY)]],
  ['more than one event', [event('UID:a'), event('UID:b', 'RECURRENCE-ID:20310513T070000Z')]],
  ['"Mars"', [event('UID:a', 'RECURRENCE-ID;TZID=Mars:20310513T090000')]],
  ['DTSTAMP', [event('UID:a', 'DTSTAMP:today')]],
])('a message that is not clear is refused: %s', (cause, events) => {
  expect(() => message('CANCEL', ...events)).toThrow(UnreadableFile);
  expect(() => message('CANCEL', ...events)).toThrow(cause);
});
