import type { Booking, Period } from '@roomlog/contracts';
import { Calendar, type Entry, type Occupancy } from './calendar.js';
import { countsFor, type Survey } from './ledger.js';
import { roomsOf, takesRoom } from './status.js';

/** Bookings as a decision in the making has left them, laid over the ledger's. */
export class Pencil {
  readonly bookings = new Map<string, Booking>();
  readonly #calendars = new Map<string, Calendar>();

  write(booking: Booking): void {
    const earlier = this.bookings.get(booking.id);
    for (const id of earlier ? roomsOf(earlier) : []) this.#calendars.get(id)?.remove(booking.id, earlier?.start ?? 0);
    for (const id of takesRoom(booking) ? roomsOf(booking) : []) {
      const calendar = this.#calendars.get(id) ?? new Calendar();
      this.#calendars.set(id, calendar);
      calendar.add(booking);
    }
    this.bookings.set(booking.id, booking);
  }

  over(calendar: Occupancy, roomId: string): Occupancy {
    return {
      last: (startingBefore, endingAfter) => {
        let kept = calendar.last(startingBefore, endingAfter);
        while (kept && this.bookings.has(kept.id)) kept = calendar.last(kept.start, endingAfter);
        const added = this.#calendars.get(roomId)?.last(startingBefore, endingAfter);
        return added && (!kept || added.start > kept.start) ? added : kept;
      },
    };
  }

  overSurvey(found: readonly Entry[], survey: Survey, during: Period): Entry[] {
    const added = [...this.bookings.values()].filter(
      (each) =>
        each.start < during.end &&
        each.end > during.start &&
        takesRoom(each) &&
        each.hotelId === survey.hotelId &&
        (survey.member === undefined || each.desk === survey.desks) &&
        countsFor(survey, each),
    );
    return [...found.filter(({ id }) => !this.bookings.has(id)), ...added];
  }
}
