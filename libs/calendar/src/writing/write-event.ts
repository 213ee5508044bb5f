import type { Instant } from '@roomlog/contracts';
import type { Participant } from '../reading/invitation.js';
import type { CalendarEvent } from './calendar-event.js';
import { component, dateLine, inUtc, line, textLine, timeLine, type Parameters } from './lines.js';

/** An address may hold characters that mean something else in a URI. */
const mailto = (address: string): string => `mailto:${address.replaceAll(/[%?#"\s]/g, encodeURIComponent)}`;

/** Roomlog reads no answers, so it asks for none. */
function attendeeLine({ address, name, kind, answer }: Participant): string {
  return line('attendee', mailto(address), { cn: name, cutype: kind, partstat: answer, rsvp: 'FALSE' });
}

/** @param zone that of its series, if the calendar defines it */
export function writeEvent(event: CalendarEvent, zone?: string): string {
  const { organizer, attendees = [], repeats, roomlog = {}, allDayIn } = event;
  const when = (name: string, instant?: Instant, more?: Parameters): string =>
    allDayIn ? dateLine(name, instant, allDayIn, more) : timeLine(name, instant, zone, more);
  return component('VEVENT', [
    textLine('uid', event.uid),
    line('sequence', event.sequence),
    timeLine('dtstamp', event.stamp),
    when('recurrence-id', event.recurrenceId, event.andFuture ? { range: 'THISANDFUTURE' } : undefined),
    when('dtstart', event.start),
    when('dtend', event.end),
    line('rrule', repeats && `${repeats.rrule};UNTIL=${inUtc(repeats.until)}`),
    ...(repeats?.exdates ?? []).map((start) => when('exdate', start)),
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
