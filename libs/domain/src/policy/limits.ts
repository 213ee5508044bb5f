import type { Period, PolicyBreach, WallTime } from '@roomlog/contracts';
import type { Asking, Claim, House } from '../booking/claim.js';
import { takesRoom } from '../booking/status.js';
import { DAY, instantNear, midnightBefore, MINUTE, wallTimeOf } from '../time/wall-clock.js';
import { weekdayOf } from './timetable.js';

const lengthOf = ({ start, end }: Period): number => end - start;

/**
 * A member's limits across a hotel's rooms. A booking counts for the day and the week in which it starts, whoever made it
 * for them, but staff are not bound by the limits. Only what adds to a day or a week can be refused.
 */
export function overLimits(house: House, claim: Claim, asking: Asking): PolicyBreach[] {
  const { old, standing, actor, advancing, isGuest } = asking;
  const { policy, zone, settings, isCounted } = house.rulesIn(claim.roomId);
  const { bookingsPerDay: count, minutesPerWeek: minutes } = policy;
  const own = old && takesRoom(old) ? old : undefined;
  const isBound = (standing === 'member' && !isGuest) || (advancing && old?.limited);
  const hasLimits = count !== 'none' || minutes !== 'none';
  const leaving = own && own.roomId !== claim.roomId ? house.rulesIn(own.roomId) : undefined;
  // Between two partitions a booking is for a moment in neither, and must not be missed by a survey that passes then.
  const holdsSurveys = leaving && (isCounted || leaving.isCounted);
  if (!(isBound && hasLimits) && !holdsSurveys) return [];

  const span = (from: WallTime, days: number): Period => ({
    start: instantNear(from, zone),
    end: instantNear(from + days * DAY, zone),
  });
  const midnight = midnightBefore(wallTimeOf(claim.start, zone));
  const [day, week] = [span(midnight, 1), span(midnight - weekdayOf(midnight) * DAY, 7)];
  const startsIn =
    ({ start, end }: Period) =>
    (each: Period | undefined) =>
      each !== undefined && each.start >= start && each.start < end;
  const survey = { hotelId: settings.hotelId, member: old ? (old.bookedFor ?? old.bookedBy) : actor };
  const others = house.survey(survey, minutes === 'none' ? day : week).filter(({ id }) => id !== old?.id);
  if (!isBound) return [];

  // What it has counts in its favour only if it has passed a limit as strict.
  const passed = (limit: 'bookingsPerDay' | 'minutesPerWeek'): boolean =>
    !leaving || Number(leaving.policy[limit]) <= Number(policy[limit]);
  const keepsItsDay = passed('bookingsPerDay') && startsIn(day)(own);
  const keepsItsHours = passed('minutesPerWeek') && own && startsIn(week)(own) && lengthOf(own) >= lengthOf(claim);
  const found: PolicyBreach[] = [];
  if (count !== 'none' && !keepsItsDay && others.filter(startsIn(day)).length >= count)
    found.push({ reason: 'daily-limit', count });
  if (minutes !== 'none' && !keepsItsHours) {
    const left = minutes * MINUTE - others.filter(startsIn(week)).reduce((sum, each) => sum + lengthOf(each), 0);
    if (lengthOf(claim) > left)
      found.push({ reason: 'weekly-limit', minutes, left: Math.max(0, Math.floor(left / MINUTE)) });
  }
  return found;
}
