import { DatePicker, type DayOfWeek } from '@mantine/dates';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { dayOf, formatWallTime, type Day } from '../time/wall-clock.js';
import { FIRST_WEEKDAY } from './range.js';

const as =
  (options: Intl.DateTimeFormatOptions) =>
  (date: string): string =>
    formatWallTime(dayOf(date), options);

/** Its words come from the browser, which knows every locale. */
export function DayPicker({ date, onPick }: { date: Day; onPick: (day: Day) => void }): ReactNode {
  return (
    <DatePicker
      value={date}
      defaultDate={date}
      onChange={(day) => day && onPick(day)}
      maxLevel="year"
      firstDayOfWeek={FIRST_WEEKDAY as DayOfWeek}
      weekendDays={[]}
      hideOutsideDates
      monthLabelFormat={as({ month: 'long', year: 'numeric' })}
      weekdayFormat={as({ weekday: 'short' })}
      monthsListFormat={as({ month: 'short' })}
      getDayAriaLabel={as({ dateStyle: 'full' })}
      getDayProps={(day) => (day === date ? { autoFocus: true, 'data-autofocus': true } : {})}
      ariaLabels={{
        previousMonth: t('Previous month'),
        nextMonth: t('Next month'),
        previousYear: t('Previous year'),
        nextYear: t('Next year'),
      }}
    />
  );
}
