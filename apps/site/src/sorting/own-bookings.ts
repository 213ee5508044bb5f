import { Injectable } from '@nestjs/common';
import type { Booking, BookingEvent, BookingStep } from '@roomlog/contracts';
import { customerOf } from '../bookings/booking-views.js';
import { commandBehind, type News } from '../bookings/notices.js';
import { DirectoryView } from '../directory/directory-view.js';
import type { Values } from '../replica/personal-values.js';
import { Addresses, isGuest } from '../subscriptions/addresses.js';
import type { Addressee } from './mailbag.js';

/** They are in the room. */
const UNTOLD = new Set<BookingStep>(['CheckedIn', 'BookingExtended', 'EndedEarly']);

const organiserOf = ({ bookedFor, bookedBy }: Booking): string => bookedFor ?? bookedBy;

const isOver = ({ event: { booking, was }, decision }: News): boolean =>
  Math.max(booking.end, was?.end ?? 0) <= decision.at;

/** A change that leaves the time and the room alone is not. */
function isWorthALetter({ type, booking, was }: BookingEvent): boolean {
  if (type !== 'BookingChanged') return true;
  return was !== undefined && (was.roomId !== undefined || was.start !== booking.start || was.end !== booking.end);
}

/** Who hears of a booking without a subscription: its organiser and its customer. */
@Injectable()
export class OwnBookings {
  constructor(
    private readonly directory: DirectoryView,
    private readonly addresses: Addresses,
  ) {}

  toBeTold(news: News, values: Values): Addressee[] {
    const { type, booking } = news.event;
    if (UNTOLD.has(type)) return [];
    const to = organiserOf(booking);
    const byThemselves = commandBehind(news)?.actor === to && type !== 'Relocated';
    const told: Addressee[] = !byThemselves && this.directory.viewer(to) ? [{ to, channel: 'inbox' }] : [];
    if (!this.addresses.canMail || isOver(news)) return told;
    const letters = this.byMail(booking, values, byThemselves && Boolean(customerOf(booking, values)));
    const { request } = commandBehind(news) ?? {};
    // The room's reply to their invitation says it all.
    if (booking.via === 'calendar' && request && 'source' in request && request.source)
      return [...told, ...letters.filter((letter) => letter.to !== to)];
    if (isWorthALetter(news.event)) return [...told, ...letters];
    return request && 'newAddress' in request ? [...told, ...letters.filter((letter) => isGuest(letter.to))] : told;
  }

  byMail(booking: Booking, values: Values, sparesStaff: boolean): Addressee[] {
    const organiser = this.directory.viewer(organiserOf(booking));
    const isSpared = !organiser || (sparesStaff && organiser.may('serve', booking.hotelId));
    const ownAddress = isSpared ? '' : this.addresses.of(organiser.user);
    const address = customerOf(booking, values)?.email;
    const recipients = ownAddress ? [organiserOf(booking)] : [];
    if (address && address.toLowerCase() !== ownAddress.toLowerCase()) recipients.push(this.addresses.guestAt(address));
    return recipients.filter((to) => this.addresses.takesLetters(to)).map((to) => ({ to, channel: 'mail' }));
  }
}
