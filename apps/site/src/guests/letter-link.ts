import type { Parcel } from '../deliveries/transport.js';
import type { DirectoryView } from '../directory/directory-view.js';
import { isSameSecret } from '../directory/secrets.js';
import type { Link } from '../mail/letter.js';
import { linkTo } from './paths.js';

type Signer = Pick<DirectoryView, 'derive'>;

/** A booking, and the pseudonym of the address that it must still be under. */
export interface Ticket {
  readonly bookingId: string;
  readonly to: string;
}

function tokenOf({ bookingId, to }: Ticket, signer: Signer): string {
  const subject = `${bookingId}.${to}`;
  return `${subject}.${signer.derive('guest-link', subject).toString('hex', 0, 16)}`;
}

/** The first link is kept nowhere, so later letters to a guest carry another to the same page. */
export function guestLinkIn(
  { notification, view, recipient }: Parcel,
  origin: string,
  signer: Signer,
): Link | undefined {
  const booking = view.notice ? { ...view.notice, id: view.notice.bookingId } : view.booking;
  if (!recipient.isCustomer || booking?.via !== 'guest') return undefined;
  const token = tokenOf({ bookingId: booking.id, to: notification.to }, signer);
  return { label: 'See your booking', url: linkTo(origin, booking.hotelId, token) };
}

/** Nothing, unless a site of this log made the token. */
export function ticketIn(token: string, signer: Signer): Ticket | undefined {
  const [bookingId = '', to = ''] = token.split('.');
  return isSameSecret(token, tokenOf({ bookingId, to }, signer)) ? { bookingId, to } : undefined;
}
