import { LAST_INSTANT, type Breach, type Instant, type Period } from '@roomlog/contracts';
import type { RoomRules } from '../rooms/room-rules.js';
import { DAY, MINUTE } from '../time/wall-clock.js';
import type { Occupancy } from './calendar.js';
import { checkRules, clashOf } from './check.js';
import type { Asking, Claim } from './claim.js';

/** How many obstacles a search steps over before it gives up. */
const STEPS = 500;
const QUARTER_HOUR = 15 * MINUTE;

export type Direction = 'later' | 'earlier';

/** The nearest period that would pass in the same room, as long as the one that was wanted if the policy allows. */
export function nearestPassing(
  rules: RoomRules,
  occupancy: Occupancy,
  wanted: Claim,
  asking: Asking,
  direction: Direction,
): Period | undefined {
  const { layout, attendees } = wanted;
  const { setup, teardown } = rules.arranged(layout);
  const length = allowedLength(rules, wanted.end - wanted.start);
  let start: Instant | undefined = wanted.start;
  for (let step = 0; step < STEPS && start !== undefined && start >= 0 && start + length <= LAST_INSTANT; step++) {
    const claim: Claim = { start, end: start + length, layout, attendees };
    const other = clashOf(rules, occupancy, claim, asking.old);
    if (other) {
      const theirs = rules.arranged(other.layout);
      start =
        direction === 'later' ? other.end + theirs.teardown + setup : other.start - theirs.setup - teardown - length;
      continue;
    }
    const { breach } = checkRules(rules, claim, asking);
    if (!breach) return { start, end: claim.end };
    start = startPast(breach, claim, direction);
  }
  return undefined;
}

function allowedLength({ policy: { shortestMinutes, longestMinutes } }: RoomRules, length: number): number {
  const shortest = shortestMinutes === 'none' ? 0 : shortestMinutes * MINUTE;
  return Math.min(Math.max(length, shortest), longestMinutes === 'none' ? Infinity : longestMinutes * MINUTE);
}

function startPast(breach: Breach, { start, end }: Period, direction: Direction): Instant | undefined {
  if (breach.reason === 'closed' || breach.reason === 'outside-opening-hours') {
    return direction === 'later' ? breach.end : breach.start - (end - start);
  }
  if (breach.reason === 'too-little-notice' && direction === 'later') {
    // With a few minutes in which to take it.
    return Math.ceil((breach.earliest + 5 * MINUTE) / QUARTER_HOUR) * QUARTER_HOUR;
  }
  if (breach.reason === 'too-far-ahead' && direction === 'earlier') {
    return start - (Math.floor((start - breach.before) / DAY) + 1) * DAY;
  }
  return undefined;
}
