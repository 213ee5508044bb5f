import type { Booking, Breach, Obstacle, Refusal } from '@roomlog/contracts';
import { listed } from './obstacles.js';

/** Takes a step for each of some bookings, as they would then stand. If any is refused, all are, and each that was is named. */
export function allOrNothing<Wanted extends Pick<Booking, 'id' | 'roomId' | 'start' | 'end'>>(
  bookings: readonly Wanted[],
  take: (booking: Wanted) => Breach | undefined,
): Refusal | undefined {
  const obstacles: Obstacle[] = [];
  for (const booking of bookings) {
    const breach = take(booking);
    if (breach)
      obstacles.push({ bookingId: booking.id, roomId: booking.roomId, start: booking.start, end: booking.end, breach });
  }
  return obstacles.length > 0 ? { reason: 'parts-blocked', ...listed(obstacles) } : undefined;
}
