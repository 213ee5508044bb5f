import type { Interest, Vacancy } from '@roomlog/contracts';
import type { WallPeriod } from '../time/PeriodFields.js';
import type { Wish } from './routes.js';

/** A search, as one that goes on. */
export function vacancyFor({ start, end, type, seats, layout, amenities }: Wish & WallPeriod): Vacancy {
  return { start, end, typeId: type, capacity: seats, layout, amenities: amenities?.split(',') };
}

/** What happens in such rooms at that time. No filter can ask for a room's amenities or layouts. */
export function interestAround({ hotelId, typeId, capacity, start, end }: Vacancy): Interest {
  return {
    topic: hotelId ? { kind: 'hotel', id: hotelId } : undefined,
    filter: { typeId, capacity: capacity ? { gte: capacity } : undefined, time: { overlaps: { start, end } } },
  };
}
