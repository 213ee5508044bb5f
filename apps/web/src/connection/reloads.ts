import type { Query } from '@tanstack/react-query';
import { queryClient } from '../api/queries.js';

/** A burst of events, such as those of a series, causes one reload of what is on screen. */
const GATHER = 200;

/** One reload at a time, or a steady stream of events would cancel each before it had finished. */
function reloaderOf(routes: RegExp): () => void {
  const predicate = ({ queryKey }: Query): boolean => routes.test(String(queryKey[0]));
  let reloading: Promise<unknown> = Promise.resolve();
  let queued = false;
  return function reload() {
    if (queued) return;
    queued = true;
    reloading = reloading.then(async () => {
      await new Promise((resolve) => setTimeout(resolve, GATHER));
      queued = false;
      // A first reading is awaited rather than started again, though its answer may be older than the event.
      const first = queryClient.isFetching({ predicate: (query) => predicate(query) && !query.state.data });
      await queryClient.invalidateQueries({ predicate });
      if (first > 0) reload();
    });
  };
}

export const reloadBookings = reloaderOf(
  /^GET \/(bookings|approvals|conflicts|desks|day-sheet|floors\/\{id\}\/spaces|availability(?!\/closed))/,
);
export const reloadInbox = reloaderOf(/^GET \/(inbox|visits|faults)/);
export const reloadSubscriptions = reloaderOf(/^GET \/subscriptions/);

/** But for a plan that the user is reading, and will apply as it stands. */
export function reloadAll(): Promise<void> {
  return queryClient.invalidateQueries({ predicate: ({ meta, state }) => !(meta?.['staysAsRead'] && state.data) });
}
