import { Group, NumberInput, SegmentedControl, Text } from '@mantine/core';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { addMinutes, formatMoment } from '../time/wall-clock.js';
import { DAY_MINUTES } from './parts.js';

interface Shift {
  /** 1 for later, -1 for earlier. */
  direction: number;
  days: number | string;
  minutes: number | string;
}

const minutesOf = ({ direction, days, minutes }: Shift): number =>
  direction * (Number(days) * DAY_MINUTES + Number(minutes));

const AMOUNT = {
  min: 0,
  clampBehavior: 'strict',
  allowDecimal: false,
  allowNegative: false,
  hideControls: true,
} as const;

export function ShiftFields({ start, onChange }: { start: string; onChange: (minutes: number) => void }): ReactNode {
  const [shift, setShift] = useState<Shift>({ direction: 1, days: '', minutes: '' });

  function change(changes: Partial<Shift>): void {
    setShift({ ...shift, ...changes });
    onChange(minutesOf({ ...shift, ...changes }));
  }

  return (
    <>
      <Group gap="xs" align="flex-end">
        <NumberInput
          {...AMOUNT}
          label={t('Days')}
          flex="1 1 80px"
          max={999}
          data-autofocus
          value={shift.days}
          onChange={(days) => change({ days })}
        />
        <NumberInput
          {...AMOUNT}
          label={t('Minutes')}
          flex="1 1 80px"
          max={9999}
          value={shift.minutes}
          onChange={(minutes) => change({ minutes })}
        />
        <SegmentedControl
          aria-label={t('Direction')}
          data={[
            { value: -1, label: t('Earlier') },
            { value: 1, label: t('Later') },
          ]}
          value={shift.direction}
          onChange={(direction) => change({ direction })}
        />
      </Group>
      <Text role="status" size="sm" fw={550}>
        {t('It would begin on {{time}}.', { time: formatMoment(addMinutes(start, minutesOf(shift))) })}
      </Text>
    </>
  );
}
