import { MAX_OCCURRENCES } from '@roomlog/contracts';
import type { ScheduleItem } from '../schedule.js';

/** Ends the reading of one event, and becomes its item's `flaw`. */
export class Flaw extends Error {
  constructor(
    readonly code: NonNullable<ScheduleItem['flaw']>['code'],
    detail: string,
  ) {
    super(detail);
  }
}

/** What `read` gives, or the flaw that stopped it. */
export function attempt<T>(read: () => T): T | Flaw {
  try {
    return read();
  } catch (error) {
    if (error instanceof Flaw) return error;
    throw error;
  }
}

export function tooManyOccurrences(): Flaw {
  const limit = MAX_OCCURRENCES.toLocaleString('en');
  return new Flaw('too-many-occurrences', `It repeats more than ${limit} times, which is the most for a series.`);
}
