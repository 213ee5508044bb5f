import { WEEKDAYS, type Opening, type PolicyInForce } from '@roomlog/contracts';
import { t } from 'i18next';
import { formatDuration, formatInHours } from '../time/duration.js';
import { formatClock, weekdayName } from '../time/wall-clock.js';

function describeOpening({ days, from, to }: Opening): string {
  const indexes = WEEKDAYS.flatMap((day, index) => (days.includes(day) ? [index] : []));
  const names = indexes.map((index) => weekdayName(index, 'short'));
  const unbroken = indexes.length > 2 && indexes.every((index, place) => index - place === indexes[0]);
  const hours = [from, to].map((clock) => formatClock(`2001-01-01T${clock}`)).join('–');
  return `${unbroken ? `${names[0]}–${names.at(-1)}` : names.join(', ')} ${hours}`;
}

/** They count all that a member has at the hotel. */
export function memberLimitsOf(policy: Partial<PolicyInForce> = {}): string[] {
  const { bookingsPerDay = 'none', minutesPerWeek = 'none' } = policy;
  const limits = [
    bookingsPerDay !== 'none' &&
      t('{{count}} bookings a day per member', {
        count: bookingsPerDay,
        defaultValue_one: '{{count}} booking a day per member',
      }),
    minutesPerWeek !== 'none' && t('{{time}} a week per member', { time: formatInHours(minutesPerWeek) }),
  ];
  return limits.filter((words) => words !== false);
}

/** The limits of a room that a booker would want to know beforehand, each in a few words. */
export function limitsOf(policy: PolicyInForce): string[] {
  const { openingHours, horizonDays, bookableBy } = policy;
  const limit = (minutes: number | 'none', say: (time: string) => string): string | false =>
    minutes !== 'none' && minutes > 0 && say(formatDuration(minutes));
  const limits = [
    openingHours !== 'always' && t('Open {{hours}}', { hours: openingHours.map(describeOpening).join('; ') }),
    limit(policy.shortestMinutes, (time) => t('At least {{time}}', { time })),
    limit(policy.longestMinutes, (time) => t('At most {{time}}', { time })),
    limit(policy.noticeMinutes, (time) => t('Book {{time}} ahead', { time })),
    horizonDays === 0
      ? t('Only on the day')
      : horizonDays !== 'none' && t('Up to {{time}} ahead', { time: formatDuration(horizonDays * 24 * 60) }),
    limit(policy.cancellationMinutes, (time) => t('Cancel by {{time}} before', { time })),
    limit(policy.checkInMinutes, (time) => t('Check in within {{time}}', { time })),
    ...memberLimitsOf(policy),
    bookableBy === 'desk' && t('Booked by staff'),
    bookableBy === 'manager' && t('Booked by managers'),
  ];
  return limits.filter((words) => words !== false);
}
