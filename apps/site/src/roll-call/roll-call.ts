import { Injectable } from '@nestjs/common';
import type { Occupancy, RollCallView } from '@roomlog/contracts';
import { MINUTE } from '@roomlog/domain';
import type { Caller } from '../access/caller.js';
import { BookingViews } from '../bookings/booking-views.js';
import { BookingQueries } from '../bookings/booking-queries.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Floors } from '../floors/floors.js';
import { QueueFile } from '../queue/queue-file.js';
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
    private readonly queries: BookingQueries,
    private readonly directory: DirectoryView,
    private readonly floors: Floors,
    private readonly queue: QueueFile,
    private readonly bookings: BookingViews,
    private readonly visits: VisitQueries,
    private readonly visitViews: VisitViews,
  ) {}

  async at(hotelId: string, caller: Caller): Promise<RollCallView> {
    const now = Date.now();
    const placeOf = this.#placesAt(hotelId);
    const visits = await this.visitViews.viewsOf(await this.visits.present(hotelId));
    const running = await this.queries.meetingsAt(hotelId, { start: now - AROUND, end: now + AROUND });
    const values = await this.bookings.valuesOf(running);
    const occupancies = (areDesks: boolean): Occupancy[] =>
      running
        .filter(({ desk = false }) => desk === areDesks)
        .map((booking) => {
          const view = this.bookings.viewOf(booking, values, caller);
          const { id, start, end, title, attendees, customer, checkedInAt } = view;
          const name = (customer ?? view.bookedFor ?? view.bookedBy)?.name ?? null;
          const checkedIn = checkedInAt !== undefined || this.queue.hasCheckIn(id);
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

  #placesAt(hotelId: string): (roomId: string) => Place {
    const floors = this.floors.byRoom(hotelId);
    return (roomId) => ({
      room: this.directory.state.rooms.get(roomId)?.name ?? roomId,
      floor: floors.get(roomId)?.name,
    });
  }
}
