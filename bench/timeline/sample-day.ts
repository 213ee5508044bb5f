import type { BookingView } from '@roomlog/contracts';
import type { Desk } from './desk.js';

export const SAMPLE_HOTEL = 'berlin';

/** The weekday on which the sample hotel has most rooms in use and, among those, most bookings. */
export async function busiestWeekday({ site }: Desk): Promise<string> {
  const roomsByDay = new Map<string, string[]>();
  for await (const bookings of site.pages<BookingView>('/bookings', { hotelId: SAMPLE_HOTEL })) {
    for (const { start, roomId } of bookings) {
      const day = start.slice(0, 10);
      roomsByDay.set(day, [...(roomsByDay.get(day) ?? []), roomId]);
    }
  }
  const [day] =
    [...roomsByDay]
      .filter(([each]) => new Date(each).getUTCDay() % 6 !== 0)
      .toSorted(([, one], [, other]) => new Set(other).size - new Set(one).size || other.length - one.length)[0] ?? [];
  if (!day) throw new Error('the sample chain has no bookings');
  return day;
}
