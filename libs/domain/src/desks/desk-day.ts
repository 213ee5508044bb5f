import { WEEKDAYS, type Instant, type Policy, type PolicyInForce, type WallTime } from '@roomlog/contracts';
import { policyInForceOf } from '../policy/policy.js';
import { weekdayOf } from '../policy/timetable.js';
import type { RoomRules } from '../rooms/room-rules.js';
import { DAY, instantNear } from '../time/wall-clock.js';

/** Where there are no opening hours. From midnight, check-in would give a desk away before anybody came. */
const USUAL_HOURS = { from: '08:00', to: '18:00' };
const NOON = '13:00';

/** A day that ends before noon has only a morning, and one that begins after it only an afternoon. */
export type DeskDay = Record<'from' | 'noon' | 'to', Instant>;

/** A hotel's rules on lengths, limits and approval are meant for meetings. A day's openings become one, so that it can be had whole. */
export function deskPolicyOf({ openingHours, closures, horizonDays }: Policy = {}, own: Policy = {}): PolicyInForce {
  const inherited = Object.entries({ openingHours, closures, horizonDays }).filter(([, value]) => value !== undefined);
  const policy = policyInForceOf(Object.fromEntries(inherited), own);
  const openings = policy.openingHours === 'always' ? [{ days: [...WEEKDAYS], ...USUAL_HOURS }] : policy.openingHours;
  const days = WEEKDAYS.flatMap((day) => {
    const today = openings.filter(({ days: all }) => all.includes(day));
    const times = today.flatMap(({ from, to }) => [from, to > from ? to : '24:00']).toSorted();
    const [from, to] = [times[0], times.at(-1)];
    return from && to ? { days: [day], from, to } : [];
  });
  return { ...policy, openingHours: days, bookingsPerDay: 'none', minutesPerWeek: 'none' };
}

export function deskDayOf({ policy: { openingHours }, zone }: RoomRules, midnight: WallTime): DeskDay {
  const weekday = WEEKDAYS[weekdayOf(midnight)];
  const openings = openingHours === 'always' ? [] : openingHours;
  const { from, to } = openings.find(({ days }) => days[0] === weekday) ?? USUAL_HOURS;
  const at = (clock: string): Instant =>
    instantNear(midnight + (clock === '24:00' ? DAY : Date.parse(`1970-01-01T${clock}Z`)), zone);
  return { from: at(from), noon: at([from, NOON, to].toSorted()[1] ?? NOON), to: at(to) };
}
