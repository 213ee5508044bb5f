import type { Booking, Instant, Period, PolicyBreach, Standing, WallTime } from '@roomlog/contracts';
import { standingBooking, takesMore, type Asking, type Claim, type House } from '../booking/claim.js';
import { isAllowed } from '../booking/status.js';
import type { RoomRules } from '../rooms/room-rules.js';
import { DAY, instantNear, midnightBefore, MINUTE, wallTimeOf } from '../time/wall-clock.js';

const RANK: Record<Standing, number> = { member: 0, desk: 1, manager: 2 };

/**
 * The rules of the policy that a claim breaks. A booking answers only for what it newly asks, so a stricter policy does not
 * freeze those that were made before it.
 */
export function breachesOf(rules: RoomRules, claim: Claim, asking: Asking): PolicyBreach[] {
  const { advancing } = asking;
  const old = standingBooking(claim, asking);
  const more = takesMore(claim, old);
  const moved = claim.start !== old?.start;
  const shortened = moved || claim.end < old.end;
  const rearranged = !old || claim.layout !== old.layout || claim.attendees !== old.attendees;
  // An extension answers for the time that it adds.
  const asked = !moved && more ? { start: old.end, end: claim.end } : claim;
  const found = [
    more && notAllowed(rules, asking),
    old && givesUpTime(claim, old, asking.now) && tooLateToCancel(rules, old, asking.now),
    (rearranged || advancing) && tooManyPeople(rules, claim),
    (shortened || advancing) && tooShort(rules, claim),
    (more || advancing) && tooLong(rules, claim),
    more && moved && tooLittleNotice(rules, claim, asking.now),
    // Cutting off the start of a long booking would otherwise be a way round the horizon.
    moved && (more || !old || !tooFarAhead(rules, old, asking.now)) && tooFarAhead(rules, claim, asking.now),
  ].filter((breach) => typeof breach === 'object');
  if (more || advancing) found.push(...closedDuring(rules, asked));
  return advancing ? found.filter((breach) => !isAllowed(old, breach)) : found;
}

/** A hall has opening hours of its own, but a section that is closed closes it too. */
export function sectionsClosed(house: House, claim: Claim, asking: Asking): PolicyBreach[] {
  const { sections } = house.rulesIn(claim.roomId).settings;
  const old = standingBooking(claim, asking);
  if (!sections || !(takesMore(claim, old) || asking.advancing)) return [];
  const asked = claim.start === old?.start && claim.end > old.end ? { start: old.end, end: claim.end } : claim;
  return sections
    .flatMap((id) => closedDuring(house.rulesIn(id), asked))
    .filter((breach) => breach.reason === 'closed' && !(asking.advancing && isAllowed(old, breach)));
}

function notAllowed({ policy }: RoomRules, { actor, standing }: Asking): PolicyBreach | false {
  const { bookableBy, namedBookers } = policy;
  return (
    RANK[standing] < RANK[bookableBy] && !namedBookers.includes(actor) && { reason: 'not-allowed-to-book', bookableBy }
  );
}

/** Moving away would otherwise be a way round the deadline. A meeting that is running may end early. */
function givesUpTime(claim: Claim, old: Booking, now: Instant): boolean {
  return claim.start > old.start || (claim.end < old.end && old.start > now);
}

export function tooLateToCancel({ policy }: RoomRules, { start, status }: Booking, now: Instant): PolicyBreach | false {
  const { cancellationMinutes: minutes } = policy;
  if (minutes === 'none' || status !== 'confirmed') return false;
  return now > start - minutes * MINUTE && { reason: 'too-late-to-cancel', minutes };
}

export function tooManyPeople(
  rules: RoomRules,
  { layout, attendees = 0 }: Pick<Claim, 'layout' | 'attendees'>,
): PolicyBreach | false {
  const { capacity } = rules.arranged(layout);
  return attendees > capacity && { reason: 'too-many-people', capacity };
}

function tooShort({ policy: { shortestMinutes: minutes } }: RoomRules, { start, end }: Period): PolicyBreach | false {
  return minutes !== 'none' && end - start < minutes * MINUTE && { reason: 'too-short', minutes };
}

function tooLong({ policy: { longestMinutes: minutes } }: RoomRules, { start, end }: Period): PolicyBreach | false {
  return minutes !== 'none' && end - start > minutes * MINUTE && { reason: 'longer-than-allowed', minutes };
}

function tooLittleNotice({ policy }: RoomRules, { start }: Period, now: Instant): PolicyBreach | false {
  const { noticeMinutes: minutes } = policy;
  if (minutes === 'none' || minutes === 0) return false;
  const earliest = now + minutes * MINUTE;
  return start < earliest && { reason: 'too-little-notice', minutes, earliest };
}

/** The midnight from which nothing may start yet. */
export function horizonOf({ policy: { horizonDays }, zone }: RoomRules, now: Instant): WallTime {
  return horizonDays === 'none' ? Infinity : midnightBefore(wallTimeOf(now, zone)) + (horizonDays + 1) * DAY;
}

function tooFarAhead(rules: RoomRules, { start }: Period, now: Instant): PolicyBreach | false {
  const { horizonDays: days } = rules.policy;
  if (days === 'none') return false;
  const before = instantNear(horizonOf(rules, now), rules.zone);
  return start >= before && { reason: 'too-far-ahead', days, before };
}

/** Each closure that the period touches, and then its first time outside the opening hours. */
export function closedDuring({ timetable, zone }: RoomRules, period: Period): PolicyBreach[] {
  if (timetable.alwaysOpen) return [];
  const from = wallTimeOf(period.start, zone);
  // Its last moment, which the clocks can put before its first when they go back.
  const to = Math.max(wallTimeOf(period.end - 1, zone), from) + 1;
  const [gap] = timetable.gapsWithin(from, to);
  return [...timetable.closuresWithin(from, to), ...(gap ? [gap] : [])].map(({ name, ...span }) => {
    const [start, end] = [instantNear(span.start, zone), instantNear(span.end, zone)];
    return name === undefined
      ? { reason: 'outside-opening-hours', start, end }
      : { reason: 'closed', name, start, end };
  });
}
