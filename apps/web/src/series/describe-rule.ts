import { t } from 'i18next';
import { locale } from '../language.js';
import { addMinutes, formatDay, formatWallTime, weekdayName } from '../time/wall-clock.js';
import { readPattern, RULE_DAYS, WORKING_DAYS, type Pattern } from './pattern.js';

function intervalOf({ frequency, every }: Pattern): string {
  switch (frequency) {
    case 'DAILY':
      return t('Every {{count}} days', { count: every, defaultValue_one: 'Every day' });
    case 'WEEKLY':
      return t('Every {{count}} weeks', { count: every, defaultValue_one: 'Every week' });
    case 'MONTHLY':
      return t('Every {{count}} months', { count: every, defaultValue_one: 'Every month' });
    case 'YEARLY':
      return t('Every {{count}} years', { count: every, defaultValue_one: 'Every year' });
  }
}

/** Such as "on the second Tuesday". Empty where the rule leaves the day to its start. */
export function describeDays({ weekdays, nth, monthDay }: Pattern): string {
  if (monthDay) return t('on day {{number}}', { number: monthDay });
  const days = new Intl.ListFormat(locale).format(weekdays.map((day) => weekdayName(RULE_DAYS.indexOf(day), 'long')));
  if (!nth) return days && t('on {{days}}', { days });
  const ordinal = [t('first'), t('second'), t('third'), t('fourth'), t('fifth')][nth - 1] ?? t('last');
  return t('on the {{ordinal}} {{weekday}}', { ordinal, weekday: days });
}

function rhythmOf(pattern: Pattern): string {
  if (pattern.every === 1 && pattern.weekdays.join() === WORKING_DAYS.join()) return t('Every weekday');
  const [interval, days] = [intervalOf(pattern), describeDays(pattern)];
  return days ? t('{{interval}} {{days}}', { interval, days }) : interval;
}

/** Such as "Every 2 weeks on Monday and Thursday, 10 times". */
export function describeRule(rrule: string): string {
  // The day on which weeks begin is not worth a clerk's notice. A site adds it when a series is moved.
  const pattern = readPattern(rrule.replace(/;WKST=\w\w/, ''));
  if (!pattern) return t('By the rule {{rrule}}', { rrule });
  const rhythm = rhythmOf(pattern);
  if (pattern.count)
    return t('{{rhythm}}, {{count}} times', { rhythm, count: pattern.count, defaultValue_one: '{{rhythm}}, once' });
  if (pattern.until)
    return t('{{rhythm}}, until {{day}}', { rhythm, day: formatWallTime(pattern.until, { dateStyle: 'long' }) });
  return t('{{rhythm}}, with no end', { rhythm });
}

export function describeHorizon(horizon: string): string {
  return t('The series has no end, so it is booked up to {{day}} for now.', {
    day: formatDay(addMinutes(horizon, -1)),
  });
}
