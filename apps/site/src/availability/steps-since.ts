import type { BookingEvent } from '@roomlog/contracts';
import { eventsOf, isBookingEvent } from '@roomlog/domain';
import type { Head } from '@roomlog/log';
import { decisionIn, decisionKey, type DecisionRow } from '../replica/entities.js';
import type { Store } from '../replica/store.js';

/** More would take too much memory. */
const MOST_DECISIONS = 250_000;

export const decisionsUpTo = (heads: readonly Head[]): number => heads.reduce((sum, { number }) => sum + number, 0);

/** The steps of bookings between two states of a replica, if the one did lead to the other, and not too long ago. */
export async function stepsSince(
  store: Store,
  then: readonly Head[],
  now: readonly Head[],
): Promise<BookingEvent[] | undefined> {
  if (then.length !== now.length || decisionsUpTo(now) - decisionsUpTo(then) > MOST_DECISIONS) return undefined;
  const steps: BookingEvent[][] = [];
  for (const [partition, { number, hash }] of then.entries()) {
    if (hash === now[partition]?.hash) continue;
    const keys = [decisionKey(partition, number), decisionKey(partition + 1, 0)];
    const rows = await store.read<DecisionRow>(
      'SELECT record FROM decision WHERE key > ? AND key < ? ORDER BY key',
      keys,
    );
    const decisions = rows.map(decisionIn);
    if (decisions[0]?.prev !== hash) return undefined;
    steps.push(decisions.flatMap(eventsOf).filter(isBookingEvent));
  }
  return steps.flat();
}
