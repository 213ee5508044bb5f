import type { Participant } from '../reading/invitation.js';
import type { CalendarEvent } from './calendar-event.js';
import { component, inUtc, line, textLine, timeLine } from './lines.js';

/** An address may hold characters that mean something else in a URI. */
const mailto = (address: string): string => `mailto:${address.replaceAll(/[%?#"\s]/g, encodeURIComponent)}`;

/** Roomlog reads no answers, so it asks for none. */
function attendeeLine({ address, name, kind, answer }: Participant): string {
  return line('attendee', mailto(address), { cn: name, cutype: kind, partstat: answer, rsvp: 'FALSE' });
}

/** @param zone that of its series, if the calendar defines it */
export function writeEvent(event: CalendarEvent, zone?: string): string {
  const { organizer, attendees = [], repeats, roomlog = {} } = event;
  return component('VEVENT', [
    textLine('uid', event.uid),
    line('sequence', event.sequence),
    timeLine('dtstamp', event.stamp),
    timeLine('recurrence-id', event.recurrenceId, zone),
    timeLine('dtstart', event.start, zone),
    timeLine('dtend', event.end, zone),
    line('rrule', repeats && `${repeats.rrule};UNTIL=${inUtc(repeats.until)}`),
    ...(repeats?.exdates ?? []).map((start) => timeLine('exdate', start, zone)),
    textLine('summary', event.title),
    textLine('location', event.location),
    textLine('description', event.description),
    textLine('comment', event.comment),
    line('status', event.status?.toUpperCase()),
    line('class', event.private === undefined ? undefined : event.private ? 'PRIVATE' : 'PUBLIC'),
    line('transp', event.transparent ? 'TRANSPARENT' : undefined),
    line('url', event.url),
    organizer ? line('organizer', mailto(organizer.address), { cn: organizer.name }) : '',
    ...attendees.map(attendeeLine),
    ...Object.entries(roomlog).map(([name, text]) => textLine(`x-roomlog-${name}`, text)),
  ]);
}
