import { Badge } from '@mantine/core';
import type { BookingView } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { dayOf, formatDay, formatHours, formatMoment, addMinutes, formatClock } from '../time/wall-clock.js';
import classes from './labels.module.css';

export const isOver = ({ end }: BookingView): boolean => Date.parse(end) <= Date.now();

/** Whoever may not see a private booking is not told who made it either. */
export const isHidden = ({ bookedBy }: BookingView): boolean => bookedBy === null;

export const titleOf = (booking: BookingView): string =>
  booking.title ?? (isHidden(booking) ? t('Private booking') : t('Meeting'));

/** The day and the hours, or for several days the start and the end. */
export function whenOf({ start, end }: BookingView): [string, string] {
  if (dayOf(start) === dayOf(end)) return [formatDay(start), formatHours({ start, end })];
  if (dayOf(start) === dayOf(addMinutes(end, -1)))
    return [formatDay(start), `${formatClock(start)}–${formatClock(end)}`];
  return [formatMoment(start), t('until {{time}}', { time: formatMoment(end) })];
}

function standingOf(booking: BookingView): [standing: string, label: string] {
  if (booking.status === 'cancelled') return ['cancelled', t('Cancelled')];
  if (isOver(booking)) return ['over', t('Ended')];
  if (Date.parse(booking.start) <= Date.now()) return ['now', t('In progress')];
  return ['confirmed', isHidden(booking) ? t('Taken') : t('Confirmed')];
}

export function StatusBadge({ booking }: { booking: BookingView }): ReactNode {
  const [standing, label] = standingOf(booking);
  return (
    <Badge component="span" className={classes.status} data-standing={standing}>
      {label}
    </Badge>
  );
}
