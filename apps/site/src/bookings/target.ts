import type { Booking, RequestOf, StepOptions } from '@roomlog/contracts';
import { select } from '@roomlog/domain';
import { headerOf, type Call } from '../access/access.js';
import type { Caller } from '../access/caller.js';
import { isOwn } from '../access/privacy.js';
import { invalid } from '../http/problem.js';
import { problemOf } from '../requests/refusals.js';
import type { Named } from './booking-queries.js';

export type Target = Pick<RequestOf<'CancelBooking'>, 'roomId' | 'bookingId' | 'ifVersion' | 'standing' | 'override'>;

/** Checks that the caller may change all that a write is for, and names it for its partition. */
export function targetOf(named: Named, call: Call, { scope, overrideReason }: StepOptions): Target {
  const { caller } = call;
  const { hotelId, home: roomId = named.booking.roomId } = named.booking;
  // One occurrence can be booked for someone else than the rest.
  requireRightsOver(reachOf(named, scope), caller);
  requireScopeInPlace(call);
  if (named.id !== named.booking.id && (scope ?? 'all') !== 'all') throw problemOf({ reason: 'names-a-series' });
  const override = overrides(overrideReason, caller, hotelId);
  return { roomId, bookingId: named.id, ifVersion: ifVersionOf(call), standing: caller.standingAt(hotelId), override };
}

export function requireRightsOver(bookings: readonly Booking[], caller: Caller): void {
  for (const booking of bookings) caller.require(isOwn(caller, booking) ? 'book' : 'serve', booking.hotelId);
}

export function ifVersionOf(call: Call): number | undefined {
  const ifMatch = headerOf(call, 'if-match') ?? '*';
  // A proxy that compresses answers makes their tags weak. A tag that is no version matches none.
  return ifMatch === '*' ? undefined : Number(/^(?:W\/)?"?(\d{1,9})"?$/.exec(ifMatch)?.[1] ?? 0);
}

function reachOf({ id, booking, whole }: Named, scope: StepOptions['scope']): readonly Booking[] {
  const selected = whole && select(whole.series, whole.occurrences, { bookingId: id, scope }, whole.zone);
  const toCome = selected?.occurrences.filter(({ start }) => start > Date.now()) ?? [];
  return toCome.length > 0 && id !== booking.id ? toCome : [booking, ...toCome];
}

/** One that went unread would change a single date where all were meant. */
function requireScopeInPlace({ method, query, body }: Call): void {
  const [unread, place] = method === 'DELETE' ? [body, 'query'] : [query, 'body'];
  if (Object.keys(unread ?? {}).length > 0) throw invalid({ field: '', message: `Give the options in the ${place}.` });
}

export function overrides(reason: string | undefined, caller: Caller, hotelId: string): true | undefined {
  if (reason === undefined) return undefined;
  caller.require('manage', hotelId);
  return true;
}
