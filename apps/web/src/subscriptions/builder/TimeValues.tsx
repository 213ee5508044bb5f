import { Anchor, Group } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { TimeField } from '../../time/TimeField.js';
import { addDays, clockOf, dayOf, wallTimeOf } from '../../time/wall-clock.js';
import type { Span } from '../conditions.js';
import { isWholeDays, offsetOf, withOffset, zoneOf } from '../filter-time.js';
import { presetsOn, useToday } from './presets.js';

interface Props<Value> {
  value: Value;
  error?: string;
  onChange: (value: Value) => void;
}

/** A time that has an offset keeps it. */
export function MomentValue({ value, label, error, onChange }: Props<string> & { label?: string }): ReactNode {
  const [day, clock] = [dayOf(value), clockOf(wallTimeOf(value))];
  const change = (time: string): void => onChange(withOffset(time, offsetOf(value)));
  return (
    <Group gap="xs" align="flex-start">
      <TimeField
        type="date"
        label={label ?? t('Date')}
        value={day}
        error={error}
        onChange={(to) => change(`${to}T${clock}`)}
      />
      <TimeField
        type="time"
        label={zoneOf(value) ?? t('Time')}
        value={clock}
        onChange={(to) => change(`${day}T${to}`)}
      />
    </Group>
  );
}

function WholeDays({ value: { start, end }, error, onChange }: Props<Span>): ReactNode {
  return (
    <Group gap="xs" align="flex-start">
      <TimeField
        type="date"
        label={t('First day')}
        value={start}
        onChange={(day) => onChange({ start: day, end: end > day ? end : addDays(day, 1) })}
      />
      <TimeField
        type="date"
        label={t('Last day')}
        value={addDays(end, -1)}
        error={error}
        onChange={(day) => onChange({ start, end: addDays(day, 1) })}
      />
    </Group>
  );
}

export function SpanValue(props: Props<Span>): ReactNode {
  const { value, error, onChange } = props;
  const offers = presetsOn(useToday());
  const withTimes = { label: t('Set times'), span: { start: wallTimeOf(value.start), end: wallTimeOf(value.end) } };
  return (
    <div>
      {isWholeDays(value) ? (
        <WholeDays {...props} />
      ) : (
        <>
          <MomentValue label={t('From')} value={value.start} onChange={(start) => onChange({ ...value, start })} />
          <MomentValue
            label={t('Until')}
            value={value.end}
            error={error}
            onChange={(end) => onChange({ ...value, end })}
          />
        </>
      )}
      <Group gap="0 12px">
        {[...offers, ...(isWholeDays(value) ? [withTimes] : [])].map(({ label, span }) => (
          <Anchor key={label} component="button" type="button" size="xs" py={4} onClick={() => onChange(span)}>
            {label}
          </Anchor>
        ))}
      </Group>
    </div>
  );
}
