import type { AuditChange, AuditSubject, Booking, User, Withheld } from '@roomlog/contracts';
import { changesBetween } from './changes.js';
import { HIDDEN, type Lens } from './lens.js';
import type { Story } from './past.js';
import type { Named, Subject } from './subjects.js';

const SECRET: Withheld = { withheld: 'secret' };

export function hotelOfSubject({ is, state }: Subject, lens: Lens): string | undefined {
  if (is === 'hotel') return state.id;
  if ('hotelId' in state) return state.hotelId;
  return 'roomId' in state ? lens.hotelOf(state.roomId) : undefined;
}

export function viewOfStep({ type: step, subject, before }: Story['steps'][number], lens: Lens): AuditSubject {
  const { is, state } = subject;
  const view = { subject: is, id: state.id, hotelId: hotelOfSubject(subject, lens), step };
  const changes = before || step.endsWith('Created') ? changesBetween(before, subject) : [];
  if (is === 'booking')
    return { ...view, ...ofBooking(state, before?.is === is ? before.state : undefined, changes, lens) };
  if (is === 'user') return { ...view, ...ofUser(state, before?.is === is ? before.state : undefined, changes, lens) };
  const owner = (id: unknown): unknown =>
    typeof id === 'string' && !lens.seesWhereSits(id, view.hotelId ?? '') ? HIDDEN : id;
  const masked = (change: AuditChange): AuditChange => {
    if (is === 'room' && change.field === 'assignedTo')
      return { ...change, before: owner(change.before), after: owner(change.after) };
    return change.field === 'terms' ? { ...change, before: HIDDEN, after: HIDDEN } : change;
  };
  return {
    ...view,
    name: 'name' in state ? state.name : undefined,
    roomId: is === 'room' ? state.id : 'roomId' in state ? state.roomId : undefined,
    changes: changes.map(masked),
  };
}

/** A text that was only entered again. Of two that are withheld, nobody can tell. */
const isSame = ({ before: a, after: b }: AuditChange): boolean => a === b && typeof a !== 'object';

type Details = Omit<AuditSubject, 'subject'>;

function ofBooking(booking: Booking, before: Booking | undefined, changes: AuditChange[], lens: Lens): Details {
  const now = lens.fieldsOf(booking);
  const old = before && changes.length > 0 ? lens.fieldsOf(before) : {};
  return {
    name: (now.title ?? undefined) as AuditSubject['name'],
    customer: now.customer === HIDDEN ? undefined : (now.customer ?? undefined),
    roomId: booking.roomId,
    start: lens.time(booking.start, booking.hotelId),
    end: lens.time(booking.end, booking.hotelId),
    changes: changes
      .map(({ field }) => ({ field, before: old[field] ?? null, after: now[field] ?? null }))
      .filter((change) => (change.before ?? change.after) !== null && !isSame(change)),
  };
}

function ofUser(user: User, before: User | undefined, changes: AuditChange[], lens: Lens): Details {
  const shown = (field: string, raw: unknown, state: User | undefined): unknown => {
    if (!state) return null;
    if (field === 'name' || field === 'username' || field === 'email') return lens.detailOf(state, field);
    if (field === 'roles') return state.roles.filter(({ hotelId }) => lens.covers(hotelId));
    return field === 'password' ? SECRET : raw;
  };
  return {
    name: lens.detailOf(user, 'name') ?? undefined,
    changes: changes
      .map(({ field, before: a, after: b }) => {
        return { field, before: shown(field, a, before), after: shown(field, b, user) };
      })
      .filter((change) => !isSame(change))
      .filter(({ field, before: a, after: b }) => field !== 'roles' || JSON.stringify(a) !== JSON.stringify(b)),
  };
}

/** For a request that changed nothing. */
export function viewOfNamed({ is, id, roomId, start, end, ...named }: Named, lens: Lens): AuditSubject {
  const hotelId = named.hotelId ?? (roomId && lens.hotelOf(roomId));
  const timeOf = (instant?: number): string | undefined =>
    instant === undefined ? undefined : lens.time(instant, hotelId);
  const name = is === 'user' && id ? lens.person(id).name : undefined;
  return { subject: is, id, name, hotelId, roomId, start: timeOf(start), end: timeOf(end), changes: [] };
}
