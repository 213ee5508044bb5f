import { t } from 'i18next';
import { useHotel } from '../../hotels/hotels.js';
import { useNow } from '../../time/now.js';
import { addDays, dayOf, weekdayOf, type Day } from '../../time/wall-clock.js';
import type { Span } from '../conditions.js';

export const useToday = (): Day => dayOf(useNow(useHotel().timeZone));

const days = (start: Day, count: number): Span => ({ start, end: addDays(start, count) });
const firstOfNextMonth = (day: Day): Day => `${addDays(`${day.slice(0, 7)}-01`, 31).slice(0, 7)}-01`;

export const nextWeek = (today: Day): Span => days(addDays(today, 7 - weekdayOf(today)), 7);

/** They become dates when they are chosen, and do not move on with the calendar. */
export function presetsOn(today: Day): { label: string; span: Span }[] {
  const nextMonth = firstOfNextMonth(today);
  return [
    { label: t('Today'), span: days(today, 1) },
    { label: t('Tomorrow'), span: days(addDays(today, 1), 1) },
    { label: t('This week'), span: days(addDays(today, -weekdayOf(today)), 7) },
    { label: t('Next week'), span: nextWeek(today) },
    { label: t('Next month'), span: { start: nextMonth, end: firstOfNextMonth(nextMonth) } },
  ];
}
