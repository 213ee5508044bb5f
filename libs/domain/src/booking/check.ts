import type { Booking, Breach, OverridableRule, Period } from '@roomlog/contracts';
import { breachesOf } from '../policy/breaches.js';
import type { RoomRules } from '../rooms/room-rules.js';
import { DAY, MINUTE } from '../time/wall-clock.js';
import { slotOf, type Entry, type Occupancy } from './calendar.js';
import { standingBooking, type Asking, type Claim } from './claim.js';
import { takesRoom } from './status.js';

export const LONGEST_BOOKING = 366 * DAY;

/** Guests who walk in at five past ten are booked from ten. */
export const LATE_START = 15 * MINUTE;

/** A clash is looked for last, so one that comes with `room-taken` has passed all else, and may wait. */
export interface Checked {
  readonly breach?: Breach;
  readonly overrode?: OverridableRule[];
}

/** The one check for every way of taking a room. */
export function checkClaim(rules: RoomRules, occupancy: Occupancy, claim: Claim, asking: Asking): Checked {
  const checked = checkRules(rules, claim, asking);
  const winner = checked.breach ? undefined : clashOf(rules, occupancy, claim, asking.old);
  return winner ? { ...checked, breach: { reason: 'room-taken', winner: slotOf(winner) } } : checked;
}

/** All of it but the clash. */
export function checkRules(rules: RoomRules, claim: Claim, asking: Asking): Checked {
  const breach = flawOf(rules, claim, asking);
  if (breach) return { breach };
  const broken = breachesOf(rules, claim, asking);
  if (broken.length === 0) return {};
  return asking.override ? { overrode: [...new Set(broken.map(({ reason }) => reason))] } : { breach: broken[0] };
}

/** What nobody can override. */
function flawOf(rules: RoomRules, claim: Claim, asking: Asking): Breach | undefined {
  const { layout } = claim;
  if (rules.settings.retired) return { reason: 'retired', subject: 'room', id: rules.roomId };
  const misshapen = flawInLength(claim);
  if (misshapen) return misshapen;
  if (isInThePast(claim, asking)) return { reason: 'in-the-past' };
  if (layout && layout !== standingBooking(asking)?.layout && !rules.layouts.includes(layout)) {
    return { reason: 'layout-not-offered', offered: [...rules.layouts] };
  }
  return undefined;
}

export function flawInLength({ start, end }: Period): Breach | undefined {
  if (end <= start) return { reason: 'empty-period' };
  return end - start > LONGEST_BOOKING ? { reason: 'too-long' } : undefined;
}

function isInThePast({ start, end }: Claim, { now, mayBackdate, old }: Asking): boolean {
  if (mayBackdate) return false;
  // A meeting that is running keeps its start when it is extended or ended early.
  if (start === old?.start) return end < now - LATE_START;
  return start < now - LATE_START || end <= now;
}

/** The last booking that the claim runs into, with the buffers of both. `old` is the claim's own. */
export function clashOf(
  rules: RoomRules,
  occupancy: Occupancy,
  claim: Claim,
  old?: Entry & Pick<Booking, 'status'>,
): Entry | undefined {
  const { setup, teardown } = rules.arranged(claim.layout);
  const from = claim.start - setup;
  const to = claim.end + teardown;
  const floor = from - rules.reach.teardown;
  for (let other = occupancy.last(to + rules.reach.setup, floor); other; other = occupancy.last(other.start, floor)) {
    const theirs = rules.arranged(other.layout);
    if (other.id === old?.id || other.start - theirs.setup >= to || other.end + theirs.teardown <= from) continue;
    if (!old || !takesRoom(old) || comesCloser(rules, claim, old, other)) return other;
  }
  return undefined;
}

/** Buffers that were lengthened later can leave two neighbours too close. Neither is stuck for that, if it gets no closer. */
function comesCloser(rules: RoomRules, claim: Claim, old: Entry, other: Entry): boolean {
  const [now, before] = [rules.arranged(claim.layout), rules.arranged(old.layout)];
  return other.end <= old.start
    ? claim.start < other.end || claim.start - now.setup < old.start - before.setup
    : claim.end > other.start || claim.end + now.teardown > old.end + before.teardown;
}
