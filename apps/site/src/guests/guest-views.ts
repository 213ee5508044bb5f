import { Injectable } from '@nestjs/common';
import type { Booking, GuestRequestView } from '@roomlog/contracts';
import { eventsOf, isBookingEvent, isOpen, tooLateToCancel } from '@roomlog/domain';
import { BookingQueries } from '../bookings/booking-queries.js';
import { BookingViews } from '../bookings/booking-views.js';
import { Notices, type News } from '../bookings/notices.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Addresses } from '../subscriptions/addresses.js';
import { formatPeriod, formatTime } from '../time/hotel-time.js';
import { notOffered, unknownLink } from './guest-refusals.js';
import type { Wish } from './sealed-wish.js';

type Sitting = Pick<Booking, 'roomId' | 'start' | 'end' | 'layout' | 'attendees'>;

/** What a guest's link shows. Each field is picked by name, so that the staff's notes stay theirs. */
@Injectable()
export class GuestViews {
  constructor(
    private readonly directory: DirectoryView,
    private readonly addresses: Addresses,
    private readonly bookings: BookingQueries,
    private readonly views: BookingViews,
    private readonly notices: Notices,
  ) {}

  ofWish(wish: Wish): GuestRequestView {
    const sitting = { ...this.#ofSitting(wish), cancellable: false };
    if (Date.now() > wish.confirmBy) return { status: 'lapsed', ...sitting };
    const confirmBy = formatTime(wish.confirmBy, sitting.hotel.timeZone);
    return { status: 'unconfirmed', ...sitting, purpose: wish.purpose, name: wish.name, confirmBy };
  }

  /** @param to stands for the address that the link was sent to */
  async ofBooking(booking: Booking, to: string): Promise<GuestRequestView> {
    const { id: reference, status, roomId, start, end } = booking;
    const { customer, title, erased, holdUntil } = this.views.viewAt(
      booking,
      await this.views.valuesOf([booking]),
      'all',
    );
    const isTheirs = customer?.email !== undefined && this.addresses.guestAt(customer.email) === to;
    if (!isTheirs && (customer || !erased)) throw unknownLink();
    const sitting = { status, reference, ...this.#ofSitting(booking) };
    if (!isTheirs) return { ...sitting, erased, cancellable: false };

    const first = (await this.#stepTo(1, booking))?.event.booking ?? booking;
    const now = Date.now();
    const rules = this.directory.ruleBook.rulesIn(roomId);
    return {
      ...sitting,
      purpose: title ?? undefined,
      name: customer.name,
      holdUntil: status === 'held' ? holdUntil : undefined,
      moved: first.roomId !== roomId || first.start !== start || first.end !== end || undefined,
      reason: status === 'declined' ? await this.#reasonFor(booking) : undefined,
      cancellable: isOpen(booking) && end > now && !tooLateToCancel(rules, booking, now),
    };
  }

  #ofSitting(sitting: Sitting): Omit<GuestRequestView, 'status' | 'cancellable'> {
    const { rooms, hotels } = this.directory.state;
    const room = rooms.get(sitting.roomId);
    const hotel = room && hotels.get(room.hotelId);
    if (!hotel) throw notOffered();
    const { id, name, timeZone } = hotel;
    const { layout, attendees } = sitting;
    return {
      hotel: { id, name, timeZone },
      roomName: room.name,
      ...formatPeriod(sitting, timeZone),
      layout,
      attendees,
    };
  }

  /** Declining is always a booking's last step. */
  async #reasonFor(booking: Booking): Promise<string | undefined> {
    const step = await this.#stepTo(booking.version, booking);
    return step && this.notices.noticeOf(step, await this.notices.valuesOf([step]), 'all').reason;
  }

  async #stepTo(version: number, { id }: Booking): Promise<News | undefined> {
    const decisions = await this.bookings.decisionsOn(id, version - 1, 1);
    return decisions
      .flatMap((decision) =>
        eventsOf(decision)
          .filter(isBookingEvent)
          .map((event) => ({ event, decision })),
      )
      .find(({ event: { booking } }) => booking.id === id && booking.version === version);
  }
}
