import { isDeepStrictEqual } from 'node:util';
import { only, type Entry } from '../history.js';
import type { Verdict } from '../report.js';
import { misheard } from './notifications.js';
import { overlaps } from './overlaps.js';
import { doubled, finalBookings, lost, staleReads, surprises, unsettled } from './writes.js';

function unequal(history: readonly Entry[]): string[] {
  const [first, ...others] = only(history, 'listed');
  if (!first || others.length === 0) return ['there are no two lists to compare'];
  return others.flatMap((other) =>
    (['bookings', 'inbox'] as const)
      .filter((list) => !isDeepStrictEqual(other[list], first[list]))
      .map((list) => `${first.site} and ${other.site} differ in their ${list}`),
  );
}

/** Judges by what the clients saw, and uses none of Roomlog's own code. */
export function check(history: readonly Entry[]): Verdict {
  return {
    'No overlap': overlaps(history),
    'No acknowledged write is lost': lost(history),
    'None is doubled': doubled(history),
    'Each write has one final answer': unsettled(history),
    'No error but unavailability': surprises(history),
    'A read with a position is never stale': staleReads(history),
    'No notification is missed or repeated': misheard(history),
    'The sites list the same': unequal(history),
  };
}

/** How much the checks had to go on. */
export function count(history: readonly Entry[]): Record<string, number> {
  const answers = only(history, 'answered');
  const writesThat = (were: (answer: Entry<'answered'>) => boolean): number =>
    new Set(answers.filter(were).map(({ key }) => key)).size;
  return {
    Writes: only(history, 'asked').length,
    accepted: writesThat(({ booking }) => booking !== undefined),
    'lost a race': writesThat(({ code }) => code === 'room-taken'),
    'too late': writesThat(({ status }) => status === 410),
    'answered 202': writesThat(({ status }) => status === 202),
    queued: writesThat(({ code }) => code === 'queued'),
    'met silence or 503': writesThat(({ status }) => status === 0 || status === 503),
    bookings: finalBookings(history).length,
    reads: only(history, 'read').length,
    notifications: only(history, 'heard').length,
  };
}
