import { MAX_COMMAND_BYTES, MAX_DECISION_BYTES } from '@roomlog/contracts';
import type { BookingEvent, DecisionBody, Event, FinalOutcome, Message } from '@roomlog/contracts';
import { isBookingEvent } from '../booking/bookings.js';
import { roomsOf } from '../booking/status.js';
import { MAX_EXCERPT } from './excerpt.js';
import { isA, type Work } from './reservations.js';

/** For the envelope of a record, and for a decision's list of moves and messages. */
const SLACK = 16 * 1024;

/** Whether a booking is, or was, in one of these rooms. */
export function touches(event: Event, keys: readonly string[]): event is BookingEvent {
  if (!isBookingEvent(event)) return false;
  const { booking, was } = event;
  return [...roomsOf(booking), ...(was?.roomId ? roomsOf({ ...was, roomId: was.roomId }) : [])].some((id) =>
    keys.includes(id),
  );
}

/** Once it is decided, a commit must be deliverable, and its decision must be stored as it is. */
export function fitsIntoCommit(outcome: FinalOutcome, work: Work): boolean {
  const size = JSON.stringify(outcome).length;
  if (size < SLACK) return true;
  const besides = MAX_EXCERPT + JSON.stringify(work).length + 4 * SLACK;
  return size < MAX_COMMAND_BYTES - SLACK && size + besides < MAX_DECISION_BYTES;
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
