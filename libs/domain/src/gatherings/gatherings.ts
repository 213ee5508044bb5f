import { LAST_INSTANT } from '@roomlog/contracts';
import type { Booking, Breach, Gathering, GatheringEvent, Refusal, RequestOf } from '@roomlog/contracts';
import { book, wantedBy } from '../booking/admission.js';
import { bookingId, occurrenceId } from '../booking/booking-id.js';
import { amend, detailsChangedBy, detailsOf } from '../booking/changes.js';
import { isOpen, wrongStatus } from '../booking/status.js';
import { stepOf, type StepRequest } from '../booking/steps.js';
import { allOrNothing } from '../booking/together.js';
import type { Worksheet } from '../booking/worksheet.js';
import { instantsAt, MINUTE, wallTimeOf } from '../time/wall-clock.js';

type Change = RequestOf<'ChangeBooking'>;

const isHeld = ({ status }: Booking): boolean => status === 'held';

/** Parts that are alike come together, and so are packed. */
function byKind(parts: readonly Booking[]): Booking[] {
  const kinds = new Map(
    parts.map((part) => [part, JSON.stringify([part.roomId, part.layout, part.equipment, part.own])]),
  );
  const kindOf = (part: Booking): string => kinds.get(part) ?? '';
  return parts.toSorted((a, b) => Number(kindOf(a) > kindOf(b)) - Number(kindOf(a) < kindOf(b)));
}

/** Its parts expire together, so no later than the first of them would by itself. */
function decisionDate(holdUntil: number | undefined, parts: readonly { end: number }[]): number | undefined {
  return holdUntil === undefined ? undefined : Math.min(holdUntil, ...parts.map(({ end }) => end));
}

export function bookGathering(sheet: Worksheet, request: RequestOf<'BookEvent'>): GatheringEvent | Refusal {
  const { partition, number, value } = sheet.context;
  const { roomId: home } = sheet.rulesIn(request.roomId);
  const id = bookingId(partition, number);
  const holdUntil = decisionDate(request.holdUntil, request.parts);
  const parts = request.parts.map((part, index) => {
    const booking = {
      ...wantedBy(sheet, { ...request, ...part, holdUntil }),
      id: occurrenceId(id, index + 1),
      eventId: id,
    };
    if (part.roomId !== home) booking.home = home;
    if (part.titled) booking.own = ['title'];
    return booking;
  });
  const gathering = { id, roomId: home, version: 1, parts: parts.length, titleValue: value };
  return allOrNothing(byKind(parts), (part) => book(sheet, part)) ?? { type: 'EventBooked', gathering };
}

/** A write to all of an event's parts. What has begun stays as it is. */
export function stepGathering(
  sheet: Worksheet,
  old: Gathering,
  request: StepRequest,
): GatheringEvent | Refusal | undefined {
  const ids = Array.from({ length: old.parts }, (_, index) => occurrenceId(old.id, index + 1));
  const parts = byKind(ids.flatMap((id) => sheet.ledger.booking(id) ?? []));
  // Each part's timer is in its own room's partition. Once one has fired, nothing may keep the others.
  const hasExpired = parts.some(({ status }) => status === 'expired');
  const keeps = request.type === 'RestoreBooking' || (request.type === 'ChangeBooking' && parts.some(isHeld));
  if (hasExpired && keeps) return { reason: 'hold-expired' };
  const refusal = request.type === 'ChangeBooking' ? change(sheet, parts, request) : step(sheet, parts, request);
  if (refusal || (sheet.events.length === 0 && request.type !== 'ChangeBooking')) return refusal;
  const renames = request.type === 'ChangeBooking' && request.replaces?.includes('title');
  return {
    type: 'EventChanged',
    gathering: { ...old, version: old.version + 1, titleValue: renames ? sheet.context.value : old.titleValue },
  };
}

function step(sheet: Worksheet, parts: readonly Booking[], request: StepRequest): Refusal | undefined {
  const { take, fits } = stepOf(sheet, request);
  if (!fits) return { reason: 'names-an-event' };
  // A hold is confirmed whole: a part that has begun goes with it, and one that has expired stops it.
  if (request.type === 'ConfirmHold') {
    const held = parts.filter(({ status }) => status !== 'cancelled');
    return held.length > 0 ? allOrNothing(held, take) : { reason: 'booking-cancelled' };
  }
  const toCome = parts.filter(({ start }) => start > sheet.now);
  const [anchor] = toCome;
  if (!anchor) return { reason: 'in-the-past' };
  const fitting = toCome.filter((part) => fits(part, { anchor, named: false, occurrences: toCome }));
  return fitting.length > 0 ? allOrNothing(fitting, take) : take(anchor);
}

function change(sheet: Worksheet, parts: readonly Booking[], request: Change): Refusal | undefined {
  const { shiftMinutes = 0 } = request;
  const forOnePart = [
    request.start,
    request.end,
    request.toRoomId,
    request.repeat,
    request.layout,
    request.attendees,
    request.equipment,
  ];
  if (forOnePart.some((field) => field !== undefined)) return { reason: 'names-an-event' };
  const open = parts.filter(isOpen);
  if (open.length === 0) return parts[0] && wrongStatus(parts[0]);
  const isOver = open.every(({ end }) => end <= sheet.now);
  if (isOver && request.replaces?.length) return { reason: 'in-the-past' };
  if (shiftMinutes !== 0 && open.some(({ start }) => start <= sheet.now)) return { reason: 'in-the-past' };
  // Privacy covers what is over too.
  const changing = open.filter(({ end }) => end > sheet.now || request.private !== undefined);
  const wanted = changing.map((old) => ({ ...old, old, ...shifted(sheet, old, shiftMinutes) }));
  if (shiftMinutes !== 0) for (const part of wanted) sheet.lift(part);
  const holdUntil = decisionDate(request.holdUntil ?? open.find(isHeld)?.holdUntil, wanted);
  return allOrNothing(wanted, ({ old, start, end, breach }) => {
    const fields = detailsChangedBy(request, old).filter(
      (field) => !old.own?.includes(field) && (old.end > sheet.now || field === 'private'),
    );
    const redates = isHeld(old) && holdUntil !== old.holdUntil;
    if (breach || (fields.length === 0 && shiftMinutes === 0 && !redates)) return breach;
    const details = detailsOf(sheet, { ...request, holdUntil: redates ? holdUntil : undefined }, old, fields);
    return amend(sheet, 'BookingChanged', old, { ...details, start, end });
  });
}

/** By its hotel's clocks, so that a week later is the same time of day. */
function shifted(sheet: Worksheet, part: Booking, minutes: number): { start?: number; end?: number; breach?: Breach } {
  if (minutes === 0) return {};
  const { zone } = sheet.rulesIn(part.roomId);
  const [start = -1, end = Infinity] = [part.start, part.end].map(
    (instant) => instantsAt(wallTimeOf(instant, zone) + minutes * MINUTE, zone)[0],
  );
  return start >= 0 && end <= LAST_INSTANT ? { start, end } : { breach: { reason: 'time-does-not-exist' } };
}
