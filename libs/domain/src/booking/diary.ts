import type { Booking, BookingEvent } from '@roomlog/contracts';
import { Calendar, type Entry } from './calendar.js';
import { takesRoom } from './status.js';

/** Who has one room, and who waits for it. The aggregator decides by it, and sites search it. */
export class Diary {
  readonly calendar = new Calendar();
  readonly waitlist = new Map<string, Booking>();
  /** By user. They are in the calendar too. */
  readonly drafts = new Map<string, Booking>();

  /** @param entry what the calendar keeps of the booking */
  add(booking: Booking, entry: Entry = booking): void {
    if (takesRoom(booking)) this.calendar.add(entry);
    if (booking.status === 'waiting') this.waitlist.set(booking.id, booking);
    if (booking.status === 'draft') this.drafts.set(booking.bookedBy, booking);
  }

  apply({ booking, was = booking }: BookingEvent, entry?: Entry): void {
    if (booking.version > 1) {
      this.calendar.remove(booking.id, was.start);
      this.waitlist.delete(booking.id);
      if (booking.status === 'abandoned') this.drafts.delete(booking.bookedBy);
    }
    this.add(booking, entry);
  }
}
