import type { Booking, BookingEvent, Event, Gathering, GatheringEvent, Series, SeriesEvent } from '@roomlog/contracts';
import type { Timers } from '../holds/timers.js';
import type { Rooms } from '../rooms/rooms.js';
import type { Register } from '../storage/register.js';
import { enter, strikeOut, type Diary } from './diary.js';
import { roomsOf } from './status.js';

export interface Bookings extends Rooms {
  /** Those in this partition's rooms, and copies of those that it has had to do with. A copy can be behind. */
  readonly bookings: Register<Booking>;
  readonly series: Register<Series>;
  readonly gatherings: Register<Gathering>;
  readonly timers: Timers;
}

export function isBookingEvent(event: Event): event is BookingEvent {
  return 'booking' in event;
}

export function isSeriesEvent(event: Event): event is SeriesEvent {
  return 'series' in event;
}

export function isGatheringEvent(event: Event): event is GatheringEvent {
  return 'gathering' in event;
}

export function evolveBookings(state: Bookings, { booking, offersOwed }: BookingEvent): void {
  const { bookings, rooms, timers } = state;
  const diaryOf = (roomId: string): Diary | undefined => rooms.get(roomId)?.diary;
  const old = bookings.get(booking.id);
  // Commits that hold different rooms here can overtake each other.
  if (old && old.version >= booking.version) return;
  if (old) {
    timers.clear(old);
    strikeOut(diaryOf, old);
    if (offersOwed) for (const roomId of roomsOf(old)) if (rooms.has(roomId)) state.unreviewed.add(roomId);
  }
  if (booking.status === 'abandoned') bookings.delete(booking.id);
  else if (booking.version === 1) bookings.add(booking.id, booking);
  else bookings.set(booking.id, booking);
  enter(diaryOf, booking);
  if (rooms.has(booking.roomId)) timers.set(booking);
}
