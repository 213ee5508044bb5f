import { eventOf, type CalendarEvent, type Imprint } from '@roomlog/calendar';
import type { BookingView } from '@roomlog/contracts';
import { known } from '../mail/facts.js';
import { STATUSES } from '../mail/wording.js';

/** With a description for people to read. Each field is picked by name, so no part of an ID number gets into it. */
export function feedEventOf(booking: BookingView, imprint: Imprint): CalendarEvent {
  const { id, status, bookedFor, bookedBy, customer, attendees, note } = booking;
  const facts = known(
    ['Status', status === 'confirmed' ? undefined : STATUSES[status]],
    ['Organiser', (bookedFor ?? bookedBy)?.name],
    ['Customer', customer?.name],
    ['Attendees', attendees],
    ['Reference', id],
  );
  const lines = facts.map(({ label, value }) => `${label}: ${value}`);
  return { ...eventOf(booking, imprint), description: [...(note ? [note, ''] : []), ...lines].join('\n') };
}
