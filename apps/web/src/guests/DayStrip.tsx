import { ActionIcon, UnstyledButton } from '@mantine/core';
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { addDays, formatWallTime, minutesBetween, type Day } from '../time/wall-clock.js';
import classes from './guests.module.css';

const WEEK = 7;

interface Props {
  today: Day;
  date: Day;
  onPick: (day: Day) => void;
}

/** Seven days at a time, counted from today. */
export function DayStrip({ today, date, onPick }: Props): ReactNode {
  const weeks = Math.floor(minutesBetween(today, date) / (WEEK * 24 * 60));
  const first = addDays(today, weeks * WEEK);
  return (
    <div className={classes.days} role="group" aria-label={t('Days')}>
      <ActionIcon
        variant="subtle"
        h="auto"
        aria-label={t('A week earlier')}
        disabled={weeks === 0}
        onClick={() => onPick(addDays(date, -WEEK))}
      >
        <IconChevronLeft size={20} />
      </ActionIcon>
      {Array.from({ length: WEEK }, (_, index) => addDays(first, index)).map((day) => (
        <UnstyledButton key={day} className={classes.day} aria-pressed={day === date} onClick={() => onPick(day)}>
          <span>{formatWallTime(day, { weekday: 'short' })}</span> <b>{formatWallTime(day, { day: 'numeric' })}</b>
        </UnstyledButton>
      ))}
      <ActionIcon variant="subtle" h="auto" aria-label={t('A week later')} onClick={() => onPick(addDays(date, WEEK))}>
        <IconChevronRight size={20} />
      </ActionIcon>
    </div>
  );
}
