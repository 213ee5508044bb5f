import type { BookingEvent, DecisionBody, Event, Message } from '@roomlog/contracts';
import { isBookingEvent } from '../booking/bookings.js';
import { roomsOf } from '../booking/status.js';
import { isA } from './reservations.js';

/** Whether a booking is, or was, in one of these rooms. */
export function touches(event: Event, keys: readonly string[]): event is BookingEvent {
  if (!isBookingEvent(event)) return false;
  const { booking, was } = event;
  return [...roomsOf(booking), ...(was?.roomId ? roomsOf({ ...was, roomId: was.roomId }) : [])].some((id) =>
    keys.includes(id),
  );
}

/** The messages of a decision as they travel. A hall's sections all get the same events, which the decision holds once. */
export function messagesOf({ sends = [], outcome, settles }: DecisionBody): Message[] {
  const final = settles?.[0]?.outcome ?? outcome;
  return sends.map((message) => {
    if (!isA('Commit', message) || final.status !== 'accepted') return message;
    const events = final.events.filter((event) => touches(event, message.body.keys));
    return { ...message, body: { ...message.body, events } };
  });
}
