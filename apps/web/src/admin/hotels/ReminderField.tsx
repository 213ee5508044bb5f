import { Select } from '@mantine/core';
import { DEFAULT_REMINDER_MINUTES } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { formatDuration } from '../../time/duration.js';

const USUAL = [
  0,
  15,
  30,
  ...[1, 2, 4, 12, 48, 72, 7 * 24, 14 * 24].map((hours) => hours * 60),
  DEFAULT_REMINDER_MINUTES,
];

interface Props {
  /** The API takes any number of minutes, so this need not be a usual one. */
  saved: number;
  value: number;
  onChange: (minutes: number) => void;
}

export function ReminderField({ saved, value, onChange }: Props): ReactNode {
  const choices = [...new Set([...USUAL, saved])].toSorted((a, b) => a - b);
  return (
    <Select
      label={t('Reminders')}
      description={t("Mailed to a meeting's organiser and its customer.")}
      data={choices.map((minutes) => ({
        value: String(minutes),
        label: minutes === 0 ? t('None') : t('{{duration}} before the start', { duration: formatDuration(minutes) }),
      }))}
      allowDeselect={false}
      value={String(value)}
      onChange={(minutes) => onChange(Number(minutes))}
    />
  );
}
