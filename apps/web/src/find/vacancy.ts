import type { Vacancy } from '@roomlog/contracts';
import type { WallPeriod } from '../time/PeriodFields.js';
import type { Wish } from './routes.js';

/** A search, as one that goes on. */
export function vacancyFor({ start, end, type, seats, layout, amenities }: Wish & WallPeriod): Vacancy {
  return { start, end, typeId: type, capacity: seats, layout, amenities: amenities?.split(',') };
}
