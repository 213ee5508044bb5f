import { describeChange, roomsIn, roomsTouchedBy, type Entry } from '@roomlog/audit';
import type { AuditEntry, AuditWinner } from '@roomlog/contracts';
import type { Decision, Event, Message, Move, Obstacle, Outcome, Period, Refusal } from '@roomlog/contracts';
import { isBookingEvent } from '@roomlog/domain';

const WIDTHS = [24, 9, 10, 10, 16, 18];

/** An event can have a thousand parts. `--json` has them all. */
const MOST_LISTED = 6;

const aligned = (cells: string[]): string => cells.map((cell, column) => cell.padEnd(WIDTHS[column] ?? 0)).join('  ');

export const HEADING = aligned(['time (UTC)', 'decision', 'actor', 'site', 'request', 'room', 'outcome']);

/**
 * A decision that settles a pending command is shown as the end of that command.
 * @param focus the room whose part in it is listed first
 */
export function rowOf({ partition, decision, command, outcome }: Entry, view: AuditEntry, focus?: string): string {
  const settled = decision.settles?.[0];
  const [room] = roomsIn(decision);
  const steps = reservationSteps(partition, decision);
  const isOnlyAStep = !command && outcome.status === 'accepted' && outcome.events.length === 0 && steps.length > 0;
  return aligned([
    decision.at === 0 ? '-' : new Date(decision.at).toISOString(),
    `${partition}/${decision.n}`,
    command?.actor ?? '-',
    command?.site ?? '-',
    command?.request.type ?? decision.message?.body.type ?? housekeeping(decision),
    room ?? '-',
    [
      ...(isOnlyAStep ? [] : [describe(outcome, room, focus)]),
      ...shortened(view.beatenBy.map(describeWinner)),
      ...shortened(changesIn(view)),
      ...(settled ? [`asked in ${partition}/${settled.of}`] : steps),
    ].join('; '),
  ]);
}

function describeWinner({ id, step, entryId, actor, site, askedAt, byMilliseconds: lead }: AuditWinner): string {
  const who = actor ? ` of ${actor.id} at ${site}` : '';
  return `beaten by ${step} ${id}${who} (${entryId}, ${askedAt}), ${Math.abs(lead)} ms ${lead < 0 ? 'later' : 'earlier'}`;
}

function changesIn({ subjects }: AuditEntry): string[] {
  return subjects
    .filter(({ changes }) => changes.length > 0)
    .map(({ id, changes }) => `${subjects.length > 1 ? `${id} ` : ''}${changes.map(describeChange).join(', ')}`);
}

function housekeeping({ opensEpoch, gapFrom, timerOf, moves, epoch, offset }: Decision): string {
  if (timerOf) return '(timer)';
  if (moves) return '(reservation)';
  if (opensEpoch !== undefined) return `(epoch ${epoch})`;
  return gapFrom === undefined ? `(offset ${offset})` : `(offsets ${gapFrom}-${offset})`;
}

/** Its part in a two-phase commit. An attempt goes by the decision that began it, such as 2/17. */
function reservationSteps(partition: number, { message, moves = [], sends = [] }: Decision): string[] {
  const asked = sends.flatMap(({ body }) => (body.type === 'Reserve' ? `asks for ${body.question.key}` : []));
  const steps = [...moves.flatMap((move) => describeMove(move, partition)), ...asked];
  const attempt = message && attemptOf(message);
  return shortened(attempt && !moves.some((move) => 'key' in move) ? [`for ${attempt}`, ...steps] : steps);
}

function attemptOf({ from, to, body }: Message): string | undefined {
  if (body.type === 'Committed') return body.tickets.map((ticket) => `${to}/${ticket}`).join(' ');
  if (!('ticket' in body)) return undefined;
  return `${body.type === 'Reserved' ? to : from.partition}/${body.ticket}`;
}

function describeMove(move: Move, partition: number): string | string[] {
  if ('key' in move) return `${move.type.toLowerCase()} ${move.key} for ${move.partition}/${move.ticket}`;
  if (move.type === 'Applied') return 'applied';
  return move.type === 'Restarted' ? `starts ${partition}/${move.ticket} again` : [];
}

function describe(outcome: Outcome, room?: string, focus?: string): string {
  if (outcome.status === 'pending') return 'pending';
  if (outcome.status === 'duplicate') return `duplicate of decision ${outcome.of}`;
  if (outcome.status === 'refused') return `refused: ${describeRefusal(outcome.refusal)}`;
  const isAside = (event: Event): number =>
    Number(focus !== undefined && isBookingEvent(event) && !roomsTouchedBy(event).includes(focus));
  const events = outcome.events.toSorted((a, b) => isAside(a) - isAside(b));
  return ['accepted', ...shortened(events.map((event) => describeEvent(event, room)))].join(': ');
}

function describeRefusal(refusal: Refusal): string {
  if (refusal.reason === 'room-taken') return `room-taken by ${refusal.winner.bookingId} ${span(refusal.winner)}`;
  if (refusal.reason === 'unreadable') return `unreadable (${refusal.problem})`;
  const [first] = 'dates' in refusal ? refusal.dates : [];
  return first && 'count' in refusal
    ? `${refusal.reason} (${refusal.count}), first ${describeObstacle(first)}`
    : refusal.reason;
}

function describeObstacle({ roomId, breach, ...period }: Obstacle): string {
  return `${span(period)}${roomId ? ` in ${roomId}` : ''}: ${describeRefusal(breach)}`;
}

/** @param room the one that the row names already */
function describeEvent(event: Event, room?: string): string {
  if (isBookingEvent(event)) {
    const { type, booking, was, repeats } = event;
    const place = was?.roomId ? ` from ${was.roomId} to ${booking.roomId}` : ` in ${booking.roomId}`;
    const more = repeats ? ` and ${repeats.length} more` : '';
    return `${type} ${booking.id} ${span(booking)}${was?.roomId || booking.roomId !== room ? place : ''}${more}`;
  }
  if ('series' in event) return `${event.type} ${event.series.id} ${event.series.rrule}`;
  if ('gathering' in event) return `${event.type} ${event.gathering.id}`;
  if ('subscription' in event) return `${event.type} ${event.subscription.id}`;
  if ('feed' in event) return `${event.type} ${event.feed.id} of ${event.feed.subjectId}`;
  if ('floor' in event) return `${event.type} ${event.floor.id}`;
  if ('screen' in event) return `${event.type} ${event.screen.id}`;
  if ('visit' in event) return `${event.type} ${event.visit.id}`;
  if ('fault' in event) return `${event.type} ${event.fault.id}`;
  if ('notifications' in event) return `${event.type} (${event.notifications.length})`;
  if ('attempts' in event) return `${event.type} (${event.attempts.length})`;
  if ('cause' in event) return `${event.type} (${event.values.length}, ${event.cause})`;
  if ('lost' in event) return `${event.type} ${event.lost}`;
  if ('user' in event) return `${event.type} ${event.user.id}`;
  if ('hotel' in event) return `${event.type} ${event.hotel.id}`;
  return 'roomType' in event ? `${event.type} ${event.roomType.id}` : event.type;
}

function shortened(items: string[]): string[] {
  return items.length > MOST_LISTED ? [...items.slice(0, MOST_LISTED), `(${items.length - MOST_LISTED} more)`] : items;
}

function span({ start, end }: Period): string {
  return [start, end].map((instant) => `${new Date(instant).toISOString().slice(0, 16)}Z`).join('/');
}
