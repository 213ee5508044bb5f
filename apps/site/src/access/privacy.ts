import { SIGHTS, type Booking, type Customer, type Fault, type Sight, type User, type Visit } from '@roomlog/contracts';
import type { Viewer } from './caller.js';

export type Seen = Pick<Booking, 'hotelId' | 'bookedBy' | 'bookedFor' | 'private'>;

export function isOwn(viewer: Viewer, { bookedBy, bookedFor }: Pick<Booking, 'bookedBy' | 'bookedFor'>): boolean {
  return bookedBy === viewer.id || bookedFor === viewer.id;
}

/**
 * The one privacy filter. `nothing` is for other hotels' staff, `slot` shows the room as taken, `meeting` adds the
 * title and who booked it, and `all` adds the customer, the note and the terms.
 */
export function sightOf(viewer: Viewer, booking: Seen): Sight {
  if (!viewer.may('view', booking.hotelId)) return 'nothing';
  if (isOwn(viewer, booking) || viewer.may('serve', booking.hotelId)) return 'all';
  return bystandersSightOf(booking);
}

/** For screens in public places: whoever signed one in, it shows what a member with no part in the booking sees. */
export function publicSightOf(viewer: Viewer, booking: Seen & Pick<Booking, 'status'>): Sight {
  const isDraft = booking.status === 'draft' || booking.status === 'abandoned';
  return isDraft || !viewer.may('view', booking.hotelId) ? 'nothing' : bystandersSightOf(booking);
}

export const bystandersSightOf = (booking: Seen): Sight => (booking.private ? 'slot' : 'meeting');

/** A desk's booking is private, so this is the only way in which a colleague learns of it. */
export const seesWhereSits = (viewer: Viewer, sitter: User, hotelId: string): boolean =>
  sitter.sharesDesk === true || sitter.id === viewer.id || viewer.may('serve', hotelId);

/** Staff see all of a hotel's visitors, and others those whom they have listed or are the host of. */
export const seesVisit = (viewer: Viewer, { hotelId, hostId, listedBy }: Visit): boolean =>
  viewer.may([hostId, listedBy].includes(viewer.id) ? 'view' : 'serve', hotelId);

/** A fault's photo can show people, and its reporter was in the room. */
export const seesAllOfFault = (viewer: Viewer, { hotelId, reportedBy, assignedTo }: Fault): boolean =>
  viewer.may([reportedBy, assignedTo].includes(viewer.id) ? 'view' : 'serve', hotelId);

/** Those who check a guest's papers at the desk. */
export const seesIdNumbers = (viewer: Viewer, hotelId: string): boolean => viewer.may('serve', hotelId);

const MASK = '•••';

/** Enough of an ID number to tell two apart. A short one shows nothing. */
export function masked(customer: Customer): Customer {
  const { idNumber } = customer;
  return idNumber ? { ...customer, idNumber: MASK + (idNumber.length > 6 ? idNumber.slice(-3) : '') } : customer;
}

export const isMasked = (customer: Customer | null | undefined): boolean =>
  customer?.idNumber?.startsWith(MASK) ?? false;

export function isAtLeast(sight: Sight, needed: Sight): boolean {
  return SIGHTS.indexOf(sight) >= SIGHTS.indexOf(needed);
}
