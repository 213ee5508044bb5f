import { LAST_INSTANT, type Breach, type Instant, type Period } from '@roomlog/contracts';
import type { RoomRules } from '../rooms/room-rules.js';
import { DAY, MINUTE } from '../time/wall-clock.js';
import { checkClaim } from './check.js';
import type { Asking, Claim, House } from './claim.js';
import { clashOf } from './clash.js';

/** How many obstacles a search steps over before it gives up. */
const STEPS = 500;
export const QUARTER_HOUR = 15 * MINUTE;

export type Direction = 'later' | 'earlier';

/** The nearest period that would pass in the same room, as long as the one that was wanted if the policy allows. */
export function nearestPassing(house: House, wanted: Claim, asking: Asking, direction: Direction): Period | undefined {
  const { roomId, layout, attendees, equipment } = wanted;
  const rules = house.rulesIn(roomId);
  const { setup, teardown } = rules.arranged(layout);
  const length = allowedLength(rules, wanted.end - wanted.start);
  let start: Instant | undefined = wanted.start;
  for (let step = 0; step < STEPS && start !== undefined && start >= 0 && start + length <= LAST_INSTANT; step++) {
    const claim: Claim = { roomId, start, end: start + length, layout, attendees, equipment };
    const clash = clashOf(house, claim, asking.old);
    if (clash) {
      start = direction === 'later' ? clash.end + setup : clash.start - teardown - length;
      continue;
    }
    const { breach } = checkClaim(house, claim, asking);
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
