import type { Booking } from '@roomlog/contracts';
import { DAY } from '@roomlog/domain';
import type { Furnishing } from './furnishing.js';

/** So that analytics have something to show, a few of the bookings are asked for again, and a few are cancelled. */
export async function sampleDemand({ decide }: Furnishing, bookings: readonly Booking[]): Promise<void> {
  const asked = bookings.map(({ id: bookingId, roomId, start, end }, index) => {
    if (index % 12 === 0)
      return decide({ type: 'BookRoom', roomId, standing: 'manager', start, end }, { title: 'Enquiry' });
    const isCancelled = index % 12 === 1 && end < Date.now() - DAY;
    return isCancelled ? decide({ type: 'CancelBooking', roomId, bookingId, standing: 'manager' }) : Promise.resolve();
  });
  await Promise.all(asked);
}
