import { Anchor, Group } from '@mantine/core';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { TimeField } from './TimeField.js';
import { addDays, addMinutes, clockOf, dayOf, minutesBetween, type Day, type WallTime } from './wall-clock.js';

export interface WallPeriod {
  start: WallTime;
  end: WallTime;
}

interface Props {
  value: WallPeriod;
  onChange: (period: WallPeriod) => void;
  /** A quiet word about the period, below it. */
  note?: ReactNode;
}

/** A period that ends at midnight is still one day's. */
const lastDayOf = ({ end }: WallPeriod): Day => dayOf(addMinutes(end, -1));

/** The browser's own date and time fields: they follow its locale, and suit its keyboard or touch screen. */
export function PeriodFields({ value, onChange, note }: Props): ReactNode {
  const { start, end } = value;
  const [unfolded, setUnfolded] = useState(false);
  const severalDays = unfolded || lastDayOf(value) > dayOf(start);
  // Moving the start keeps the length.
  const startAt = (time: WallTime): void =>
    onChange({ start: time, end: addMinutes(time, minutesBetween(start, end)) });
  const endAt = (day: Day, clock: string): void => onChange({ start, end: `${day}T${clock}` });
  const endToday = (clock: string): void => endAt(addDays(dayOf(start), clock === '00:00' ? 1 : 0), clock);

  return (
    <div>
      <Group gap="xs" align="flex-start">
        <TimeField
          type="date"
          label={t('Date')}
          value={dayOf(start)}
          onChange={(day) => startAt(`${day}T${clockOf(start)}`)}
        />
        <TimeField
          type="time"
          label={t('From')}
          value={clockOf(start)}
          onChange={(clock) => startAt(`${dayOf(start)}T${clock}`)}
        />
        {severalDays && (
          <TimeField
            type="date"
            label={t('End date')}
            value={dayOf(end)}
            onChange={(day) => endAt(day, clockOf(end))}
          />
        )}
        <TimeField
          type="time"
          label={t('To')}
          value={clockOf(end)}
          onChange={(clock) => (severalDays ? endAt(dayOf(end), clock) : endToday(clock))}
          error={end <= start && t('Must be after the start')}
        />
      </Group>
      <Group gap="xs">
        {!severalDays && (
          <Anchor component="button" type="button" size="xs" py={4} onClick={() => setUnfolded(true)}>
            {t('Ends on another day')}
          </Anchor>
        )}
        {note}
      </Group>{' '}
    </div>
  );
}
