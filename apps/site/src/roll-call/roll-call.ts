import { Injectable } from '@nestjs/common';
import type { Booking, Instant, Occupancy, RollCallView } from '@roomlog/contracts';
import { MINUTE } from '@roomlog/domain';
import type { Caller } from '../access/caller.js';
import { BookingViews } from '../bookings/booking-views.js';
import { fromRow, USUAL_LENGTH, type BookingRow } from '../bookings/entities.js';
import { DirectoryView } from '../directory/directory-view.js';
import { QueueFile } from '../queue/queue-file.js';
import { Store } from '../replica/store.js';
import { formatTime } from '../time/hotel-time.js';
import { VisitQueries } from '../visits/visit-queries.js';
import { VisitViews } from '../visits/visit-views.js';

/** People come early, and linger. */
const AROUND = 15 * MINUTE;

type Place = Pick<Occupancy, 'room' | 'floor'>;

const byName = new Intl.Collator('en', { numeric: true });

/** Everyone who is in a building, or may be. It asks nothing of the log. */
@Injectable()
export class RollCall {
  constructor(
    private readonly store: Store,
    private readonly directory: DirectoryView,
    private readonly queue: QueueFile,
    private readonly bookings: BookingViews,
    private readonly visits: VisitQueries,
    private readonly visitViews: VisitViews,
  ) {}

  async at(hotelId: string, caller: Caller): Promise<RollCallView> {
    const now = Date.now();
    const placeOf = this.#placesAt(hotelId);
    const visits = await this.visitViews.viewsOf(await this.visits.present(hotelId));
    const running = await this.#running(hotelId, now);
    const values = await this.bookings.valuesOf(running);
    const queued = new Set(
      Array.from(this.queue.waiting(), ({ request }) => request.type === 'CheckIn' && request.bookingId),
    );
    const occupancies = (areDesks: boolean): Occupancy[] =>
      running
        .filter(({ roomId }) => areDesks === Boolean(this.directory.state.rooms.get(roomId)?.desk))
        .map((booking) => {
          const view = this.bookings.viewOf(booking, values, caller);
          const { id, start, end, title, attendees, customer, checkedInAt } = view;
          const name = (customer ?? view.bookedFor ?? view.bookedBy)?.name ?? null;
          const checkedIn = checkedInAt !== undefined || queued.has(id);
          const phone = customer?.phone || undefined;
          return { ...placeOf(booking.roomId), id, start, end, title, attendees, name, phone, checkedIn };
        })
        .toSorted((a, b) => byName.compare(a.room, b.room));
    return {
      at: formatTime(now, this.directory.zoneOf(hotelId)),
      visitors: visits
        .map((visit) => ({ ...visit, ...(visit.roomId && placeOf(visit.roomId)) }))
        .toSorted((a, b) => byName.compare(a.visitor?.name ?? '', b.visitor?.name ?? '')),
      desks: occupancies(true),
      ownDesks: this.directory.rooms(hotelId).flatMap(({ id, assignedTo, retired }) => {
        const owner = assignedTo && !retired && this.directory.viewer(assignedTo);
        return owner ? { ...placeOf(id), id, name: this.directory.nameOf(owner.id).name } : [];
      }),
      meetings: occupancies(false),
    };
  }

  async #running(hotelId: string, now: Instant): Promise<Booking[]> {
    const meets = `hotelId = ?1 AND status IN ('confirmed', 'held') AND "end" > ?2 AND start < ?3`;
    const rows = await this.store.read<BookingRow>(
      `SELECT * FROM booking INDEXED BY booking_by_hotel WHERE ${meets} AND start >= ?2 - ${USUAL_LENGTH}
       UNION SELECT * FROM booking INDEXED BY booking_long WHERE ${meets} AND "end" - "start" > ${USUAL_LENGTH}`,
      [hotelId, now - AROUND, now + AROUND],
    );
    return rows.map(fromRow);
  }

  #placesAt(hotelId: string): (roomId: string) => Place {
    const { rooms, floors } = this.directory.state;
    const floorOf = new Map<string, string>();
    for (const floor of floors.values())
      if (floor.hotelId === hotelId) for (const { roomId } of floor.shapes) floorOf.set(roomId, floor.name);
    return (roomId) => ({ room: rooms.get(roomId)?.name ?? roomId, floor: floorOf.get(roomId) });
  }
}
