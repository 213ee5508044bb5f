import { formatRule, parseRule, shiftUntil } from '@roomlog/calendar';
import { allowedWeekdays } from 'rrule-temporal';

function shiftWeekday(weekday: string, days: number): string {
  return allowedWeekdays.at((allowedWeekdays.findIndex((day) => day === weekday) + days) % 7) ?? weekday;
}

/**
 * The same rule for a series that is moved by whole days (BYDAY, WKST, UNTIL shifted), for DAILY and WEEKLY rules where
 * that is exact. Otherwise undefined.
 * @param zone the hotel's IANA zone, without which an UNTIL in UTC cannot be shifted exactly
 */
export function shiftRule(rrule: string, days: number, zone?: string): string | undefined {
  const rule = parseRule(rrule);
  if ((rule.FREQ !== 'DAILY' && rule.FREQ !== 'WEEKLY') || rule.BYMONTH || rule.BYMONTHDAY) return undefined;
  if (days === 0) return formatRule(rule);
  if (rule.UNTIL) {
    const until = shiftUntil(rule.UNTIL, days, zone);
    if (!until) return undefined;
    rule.UNTIL = until;
  }
  if (rule.BYDAY) rule.BYDAY = rule.BYDAY.map((day) => shiftWeekday(day, days));
  // Days that shared a week must go on sharing one.
  const weeksMatter = rule.FREQ === 'WEEKLY' && rule.BYDAY && ((rule.INTERVAL ?? 1) > 1 || rule.BYSETPOS);
  if (days % 7 !== 0 && (rule.WKST || weeksMatter)) rule.WKST = shiftWeekday(rule.WKST ?? 'MO', days);
  return formatRule(rule);
}
