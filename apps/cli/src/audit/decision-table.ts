import type { Decision, Event, Outcome, Period } from '@roomlog/contracts';
import { isBookingEvent } from '@roomlog/domain';

const WIDTHS = [24, 9, 10, 10, 16, 18];

const aligned = (cells: string[]): string => cells.map((cell, column) => cell.padEnd(WIDTHS[column] ?? 0)).join('  ');

export const HEADING = aligned(['time (UTC)', 'decision', 'actor', 'site', 'request', 'room', 'outcome']);

export function roomOf({ command, message, settles, timerOf }: Decision): string | undefined {
  const subject = (settles?.[0]?.command ?? command)?.request ?? message?.body;
  if (subject && 'room' in subject) return subject.room.id;
  return subject && 'roomId' in subject ? subject.roomId : timerOf;
}

/** A decision that settles a pending command is shown as the end of that command. */
export function rowOf(partition: number, decision: Decision): string {
  const { command, outcome } = decision.settles?.[0] ?? decision;
  return aligned([
    decision.at === 0 ? '-' : new Date(decision.at).toISOString(),
    `${partition}/${decision.n}`,
    command?.actor ?? '-',
    command?.site ?? '-',
    command?.request.type ?? decision.message?.body.type ?? housekeeping(decision),
    roomOf(decision) ?? '-',
    describe(outcome),
  ]);
}

function housekeeping({ opensEpoch, gapFrom, timerOf, epoch, offset }: Decision): string {
  if (timerOf) return '(timer)';
  if (opensEpoch !== undefined) return `(epoch ${epoch})`;
  return gapFrom === undefined ? `(offset ${offset})` : `(offsets ${gapFrom}-${offset})`;
}

function describe(outcome: Outcome): string {
  if (outcome.status === 'pending') return 'pending';
  if (outcome.status === 'duplicate') return `duplicate of decision ${outcome.of}`;
  if (outcome.status === 'accepted') return ['accepted', ...outcome.events.map(describeEvent)].join(': ');
  const { refusal } = outcome;
  if (refusal.reason === 'room-taken')
    return `refused: room-taken by ${refusal.winner.bookingId} ${span(refusal.winner)}`;
  return refusal.reason === 'unreadable' ? `refused: unreadable (${refusal.problem})` : `refused: ${refusal.reason}`;
}

function describeEvent(event: Event): string {
  if (isBookingEvent(event)) {
    const more = event.repeats ? ` and ${event.repeats.length} more` : '';
    return `${event.type} ${event.booking.id} ${span(event.booking)}${more}`;
  }
  if ('series' in event) return `${event.type} ${event.series.id} ${event.series.rrule}`;
  if ('user' in event) return `${event.type} ${event.user.id}`;
  if ('hotel' in event) return `${event.type} ${event.hotel.id}`;
  return 'roomType' in event ? `${event.type} ${event.roomType.id}` : event.type;
}

function span({ start, end }: Period): string {
  return [start, end].map((instant) => `${new Date(instant).toISOString().slice(0, 16)}Z`).join('/');
}
