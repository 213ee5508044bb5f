import type { BookingEvent, Event, Repetition } from '@roomlog/contracts';
import { numberOf, occurrenceId } from '../booking/booking-id.js';
import { revised } from '../booking/status.js';

/** All of an event that a repetition does not hold. */
function likenessOf({ type, booking, was, overrode }: BookingEvent): string {
  return JSON.stringify([
    type,
    was && (was.roomId ?? ''),
    overrode,
    { ...booking, id: 0, version: 0, start: 0, end: 0, attendees: undefined },
  ]);
}

/** Writes a run of occurrences, or of an event's parts, that took the same step as one event, at a tenth of the size. */
export function pack(events: BookingEvent[]): BookingEvent[] {
  if (events.length < 2) return events;
  const packed: BookingEvent[] = [];
  let run: { likeness: string; first: BookingEvent } | undefined;
  for (const event of events) {
    const { booking, was } = event;
    const likeness = (booking.seriesId ?? booking.eventId) && likenessOf(event);
    if (run && likeness === run.likeness) {
      const own = [numberOf(booking), booking.version, booking.start, booking.end, booking.attendees ?? 0] as const;
      (run.first.repeats ??= []).push(was ? [...own, was.start, was.end] : [...own]);
    } else {
      const first = { ...event };
      packed.push(first);
      run = likeness ? { likeness, first } : undefined;
    }
  }
  return packed;
}

const isPacked = (event: Event): event is BookingEvent & { repeats: Repetition[] } => 'repeats' in event;

export function unpack(events: readonly Event[]): readonly Event[] {
  if (!events.some(isPacked)) return events;
  return events.flatMap((event): Event[] => {
    if (!isPacked(event)) return [event];
    const { repeats, ...first } = event;
    const others = repeats.map(([number, version, start, end, attendees, wasStart, wasEnd]) => {
      const id = occurrenceId(first.booking.seriesId ?? first.booking.eventId ?? '', number);
      const other = {
        ...first,
        booking: revised(first.booking, { id, version, start, end, attendees: attendees || undefined }),
      };
      if (wasStart !== undefined && wasEnd !== undefined) other.was = { ...first.was, start: wasStart, end: wasEnd };
      return other;
    });
    return [first, ...others];
  });
}
