import type { RequestOf } from '@roomlog/contracts';
import { select, shiftOf, wallTimeOf } from '@roomlog/domain';
import type { WholeSeries } from '../bookings/booking-queries.js';
import { Problem } from '../http/problem.js';
import { problemOf } from '../requests/refusals.js';
import { expandRule, shiftRule } from './recurrence.js';

type Change = RequestOf<'ChangeBooking'>;

/** The rule that a change leaves a series with, if that is not the one that it has. */
export function repeatFor(
  whole: WholeSeries | undefined,
  change: Change,
  rrule: string | undefined,
  zone: string,
): Change['repeat'] {
  const selection = whole && select(whole.series, whole.occurrences, change, zone);
  if (!selection) {
    if (rrule === undefined) return undefined;
    throw problemOf({ reason: 'not-a-series' });
  }
  const { series, occurrences, plannedFor } = selection;
  const { by, days } = shiftOf(selection, change, zone);
  if (rrule !== undefined) {
    const first = Math.min(
      ...occurrences.map(plannedFor),
      ...series.skipped.filter((start) => start >= selection.from),
    );
    return expandRule(rrule, first + by, zone, Math.max(first + by, wallTimeOf(Date.now(), zone)));
  }
  if (days === 0) return undefined;
  const shifted = shiftRule(series.rrule, days, zone);
  if (shifted) return { rrule: shifted };
  throw new Problem(
    422,
    'rule-needed',
    'The way in which this series repeats does not give the new day. Give it a new rule too.',
  );
}
