import type { Breach, OverridableRule, Period, PolicyBreach } from '@roomlog/contracts';
import { flawAtDesk, secondDesk } from '../desks/desks.js';
import { equipmentShort } from '../equipment/equipment.js';
import { breachesOf, sectionsClosed, tooLateToCancel } from '../policy/breaches.js';
import { overLimits } from '../policy/limits.js';
import type { RoomRules } from '../rooms/room-rules.js';
import { DAY, MINUTE } from '../time/wall-clock.js';
import { slotOf } from './calendar.js';
import { standingBooking, type Asking, type Claim, type House } from './claim.js';
import { clashOf } from './clash.js';

export const LONGEST_BOOKING = 366 * DAY;

/** Guests who walk in at five past ten are booked from ten. */
export const LATE_START = 15 * MINUTE;

/** A claim that comes with `room-taken` has passed its room's own rules, and may wait. */
export interface Checked {
  readonly breach?: Breach;
  readonly overrode?: OverridableRule[];
}

const MATTERS_TO_RELOCATION = new Set<OverridableRule>(['too-many-people', 'closed', 'outside-opening-hours']);

/** The one check for every way of taking a room. It reads what lies beyond the room last, as that may have to be reserved. */
export function checkClaim(house: House, claim: Claim, asking: Asking): Checked {
  const { old } = asking;
  const rules = house.rulesIn(claim.roomId);
  const flaw = flawOf(rules, claim, asking);
  if (flaw) return { breach: flaw };
  const broken = breachesOf(rules, claim, asking);
  const late = old && old.roomId !== claim.roomId && tooLateToCancel(house.rulesIn(old.roomId), old, asking.now);
  if (late) broken.unshift(late);
  const own = judged(broken, asking);
  if (own.breach) return own;

  const clash = clashOf(house, claim, old);
  if (clash) return { ...own, breach: { reason: 'room-taken', winner: slotOf(clash.other) } };
  const beyond = [...sectionsClosed(house, claim, asking), ...overLimits(house, claim, asking)];
  const all = beyond.length > 0 ? judged([...broken, ...beyond], asking) : own;
  const short = all.breach ? undefined : (secondDesk(house, claim, asking) ?? equipmentShort(house, claim, old));
  return short ? { breach: short } : all;
}

function judged(all: readonly PolicyBreach[], { override, relocating }: Asking): Checked {
  const broken = relocating ? all.filter(({ reason }) => MATTERS_TO_RELOCATION.has(reason)) : all;
  if (broken.length === 0) return {};
  return override ? { overrode: [...new Set(broken.map(({ reason }) => reason))] } : { breach: broken[0] };
}

/** What nobody can override. */
function flawOf(rules: RoomRules, claim: Claim, asking: Asking): Breach | undefined {
  const { layout } = claim;
  if (rules.settings.retired) return { reason: 'retired', subject: 'room', id: rules.roomId };
  const misshapen = flawInLength(claim);
  if (misshapen) return misshapen;
  if (isInThePast(rules, claim, asking)) return { reason: 'in-the-past' };
  if (layout && layout !== standingBooking(claim, asking)?.layout && !rules.layouts.includes(layout)) {
    return { reason: 'layout-not-offered', offered: [...rules.layouts] };
  }
  return flawAtDesk(rules, claim, asking);
}

export function flawInLength({ start, end }: Period): Breach | undefined {
  if (end <= start) return { reason: 'empty-period' };
  return end - start > LONGEST_BOOKING ? { reason: 'too-long' } : undefined;
}

function isInThePast({ settings }: RoomRules, { start, end }: Claim, { now, mayBackdate, old }: Asking): boolean {
  if (mayBackdate) return false;
  // A meeting that is running keeps its start when it is extended or ended early.
  if (start === old?.start) return end < now - LATE_START;
  return (start < now - LATE_START && !settings.desk) || end <= now;
}
