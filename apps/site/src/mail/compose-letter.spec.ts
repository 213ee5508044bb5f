import { expect, test } from 'vitest';
import type { Parcel } from '../deliveries/transport.js';
import { composeLetter } from './compose-letter.js';
import { MAX_LISTED_DATES } from './facts.js';
import { letterAsText } from './letter-text.js';
import { aNotice, aParcel, directory, onMay } from './testing/parcels.js';

const LINKS = { app: 'https://rooms.example', unsubscribe: 'https://rooms.example/stop' };
const letterOf = (parcel: Parcel) => composeLetter(parcel, directory.state, LINKS);
const textOf = (parcel: Parcel) => letterAsText(letterOf(parcel));
const watching = { subscription: { id: 'sub-1', name: 'Large rooms' } };

test('a relocation, in full', () => {
  const was = { ...onMay(6), roomId: 'birch' };

  expect(textOf(aParcel([aNotice({ step: 'Relocated', was, reason: 'A burst pipe' })]))).toMatchInlineSnapshot(`
    "Dear Ann Meyer,

    Your booking has been moved to another room.

      Meeting:    Quarterly review
      Room:       Alder
                  (was Birch)
      When:       Monday 6 May 2041, 09:00–10:30
      Reason:     A burst pipe
      Status:     Confirmed
      Reference:  b-17

    Open the booking:
    https://rooms.example/bookings/b-17

    Kind regards,
    Lindenhof Berlin

    -- 
    Times are local to the hotel (Europe/Berlin). You get this mail because of your booking.
    Stop mail about your bookings:
    https://rooms.example/stop
    "
  `);
});

test('a decline gives its reason, and an override does not', () => {
  const reason = 'The board meets';

  expect(textOf(aParcel([aNotice({ step: 'RequestDeclined', status: 'declined', reason })]))).toContain(reason);
  expect(textOf(aParcel([aNotice({ reason })]))).not.toContain(reason);
});

test('one who invited the room is told that their calendar is out of date', () => {
  const declined = aNotice({ step: 'RequestDeclined', status: 'declined', via: 'calendar' });

  expect(textOf(aParcel([declined]))).toContain('Your calendar does not hear of this');
});

test('an approval that only reaches the waitlist promises no room', () => {
  const text = textOf(aParcel([aNotice({ step: 'RequestApproved', status: 'waiting', waitlistPlace: 2 })]));

  expect(text).toMatch(/If the room comes free[^]*On the waitlist[^]*Number 2 in line/);
});

test('a meeting through the night names both days', () => {
  const notice = aNotice({ start: onMay(6, '22:00').start, end: onMay(7, '', '01:00').end });

  expect(textOf(aParcel([notice]))).toContain('Monday 6 May 2041, 22:00 to Tuesday 7 May 2041, 01:00');
});

test('a booking that is seen only as taken goes by its room', () => {
  const { subject, facts } = letterOf(aParcel([aNotice({ title: null, bookedBy: null, actor: null })], watching));

  expect(subject).toBe('Booking confirmed: Alder, Mon 6 May 2041, 09:00');
  expect(facts.map(({ label }) => label)).toEqual(['Room', 'When', 'Status', 'Reference']);
});

test("an event's sessions each have their room and title", () => {
  const talk = aNotice({ eventId: 'e-1', title: 'Talk' });
  const lunch = aNotice({ eventId: 'e-1', title: 'Lunch', roomId: 'birch', ...onMay(6, '12:00', '13:00') });
  const text = textOf(aParcel([lunch, talk]));

  expect(text).toMatch(/09:00–10:30 · Alder · Talk\n.*12:00–13:00 · Birch · Lunch/);
  expect(text).toContain('https://rooms.example/events/e-1');
});

test('a very long series says how many dates it leaves out', () => {
  const dates = Array.from({ length: MAX_LISTED_DATES + 3 }, (_, day) => aNotice({ seriesId: 's', ...onMay(day) }));

  expect(textOf(aParcel(dates))).toContain('and 3 more');
});

test('a pattern says what went unanswered, and for how long', () => {
  const pattern = { kind: 'without', first: {}, second: {}, per: 'booking', withinMinutes: 1440 } as const;
  const request = aNotice({ step: 'ApprovalRequested', status: 'requested' });

  expect(textOf(aParcel([request], { kind: 'pattern', subscription: { id: 'sub-1', pattern } }))).toMatch(
    /did not follow within 1 day[^]*Request received, on Wed 1 May 2041, 09:00/,
  );
});

test('a vacancy leads to its room on the timeline', () => {
  const vacancy = { hotelId: 'berlin', roomId: 'birch', ...onMay(6) };

  expect(letterOf(aParcel([], { kind: 'vacancy', vacancy, ...watching }))).toMatchObject({
    subject: 'A room is free: Birch, Mon 6 May 2041, 09:00',
    action: { url: 'https://rooms.example/?hotel=berlin&date=2041-05-06&room=birch' },
  });
});
