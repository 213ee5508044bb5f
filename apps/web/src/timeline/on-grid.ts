import type { BookingView } from '@roomlog/contracts';
import type { QueryFilters } from '@tanstack/react-query';
import { queryClient } from '../api/queries.js';

/** Ends the keys of the grid's queries. */
export const ON_GRID = 'grid';

const DRAWN: QueryFilters = { type: 'active', predicate: ({ queryKey }) => queryKey.at(-1) === ON_GRID };

/** One that comes from another block's room is added. Each lane picks its own. */
export function withChanged(bookings: readonly BookingView[], changed: BookingView): BookingView[] {
  if (!bookings.some(({ id }) => id === changed.id)) return [...bookings, changed];
  return bookings.map((booking) =>
    booking.id === changed.id && booking.version <= changed.version ? changed : booking,
  );
}

export function showOnGrid(changed: BookingView): void {
  queryClient.setQueriesData<BookingView[]>(DRAWN, (bookings) => bookings && withChanged(bookings, changed));
}

/** Once each, though the blocks of a hall and of its sections all read it. */
export function bookingsOnGrid(): BookingView[] {
  const all = queryClient.getQueriesData<BookingView[]>(DRAWN).flatMap(([, bookings]) => bookings ?? []);
  return [...new Map(all.map((booking) => [booking.id, booking])).values()];
}
