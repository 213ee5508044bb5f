import { Anchor, Group, TextInput } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { addDays, addMinutes, clockOf, dayOf, isDay, minutesBetween, type Day, type WallTime } from './wall-clock.js';

export interface WallPeriod {
  start: WallTime;
  end: WallTime;
}

interface Props {
  value: WallPeriod;
  onChange: (period: WallPeriod) => void;
}

/** A period that ends at midnight is still one day's. */
const lastDayOf = ({ end }: WallPeriod): Day => dayOf(addMinutes(end, -1));

/** The browser's own date and time fields: they follow its locale, and suit its keyboard or touch screen. */
export function PeriodFields({ value, onChange }: Props): ReactNode {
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
        <Field
          type="date"
          label={t('Date')}
          value={dayOf(start)}
          onChange={(day) => startAt(`${day}T${clockOf(start)}`)}
        />
        <Field
          type="time"
          label={t('From')}
          value={clockOf(start)}
          onChange={(clock) => startAt(`${dayOf(start)}T${clock}`)}
        />
        {severalDays && (
          <Field type="date" label={t('End date')} value={dayOf(end)} onChange={(day) => endAt(day, clockOf(end))} />
        )}
        <Field
          type="time"
          label={t('To')}
          value={clockOf(end)}
          onChange={(clock) => (severalDays ? endAt(dayOf(end), clock) : endToday(clock))}
          error={end <= start && t('Must be after the start')}
        />
      </Group>
      {!severalDays && (
        <Anchor component="button" type="button" size="xs" py={4} onClick={() => setUnfolded(true)}>
          {t('Ends on another day')}
        </Anchor>
      )}
    </div>
  );
}

interface FieldProps {
  type: 'date' | 'time';
  label: string;
  value: string;
  onChange: (value: string) => void;
  error?: ReactNode;
}

/** What is half typed stays in the field, and is passed on only once it is whole. */
function Field({ type, value, onChange, ...rest }: FieldProps): ReactNode {
  const narrow = useMediaQuery('(width < 30em)', false, { getInitialValueInEffect: false });
  const [typing, setTyping] = useState<string>();
  return (
    <TextInput
      {...rest}
      type={type}
      required
      withAsterisk={false}
      flex={type === 'date' ? (narrow ? '1 1 100%' : '3 1 140px') : '2 1 110px'}
      min={type === 'date' ? '1970-01-02' : undefined}
      max={type === 'date' ? '2999-01-01' : undefined}
      value={typing ?? value}
      onBlur={() => setTyping(undefined)}
      onChange={({ target }) => {
        setTyping(target.value);
        if (target.validity.valid && (type === 'time' || isDay(target.value))) onChange(target.value);
      }}
    />
  );
}
