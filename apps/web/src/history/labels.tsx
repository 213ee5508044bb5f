import { Badge } from '@mantine/core';
import type { BookingView } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { dayOf, formatDay, formatHours, formatMoment, addMinutes, formatClock } from '../time/wall-clock.js';
import classes from './labels.module.css';

export const hasBegun = ({ start }: { start: string }): boolean => Date.parse(start) <= Date.now();
export const isOver = ({ end }: { end: string }): boolean => Date.parse(end) <= Date.now();

/** Whoever may not see a private booking is not told who made it either. */
export const isHidden = ({ bookedBy }: Partial<BookingView>): boolean => bookedBy === null;

export function titleOf(booking: Pick<BookingView, 'title' | 'bookedBy' | 'erased'>): string {
  if (booking.title !== null) return booking.title;
  if (isHidden(booking)) return t('Private booking');
  return booking.erased ? t('Erased booking') : t('Meeting');
}

/** The day and the hours, or for several days the start and the end. */
export function whenOf({ start, end }: Pick<BookingView, 'start' | 'end'>): [string, string] {
  if (dayOf(start) === dayOf(end)) return [formatDay(start), formatHours({ start, end })];
  if (dayOf(start) === dayOf(addMinutes(end, -1)))
    return [formatDay(start), `${formatClock(start)}–${formatClock(end)}`];
  return [formatMoment(start), t('until {{time}}', { time: formatMoment(end) })];
}

type Tone = 'confirmed' | 'now' | 'held' | 'asking' | 'over' | 'cancelled';

/** A series lists no more of its occurrences than this. */
type Dated = Pick<BookingView, 'status' | 'start' | 'end'> & Partial<BookingView>;

function standingOfConfirmed(booking: Dated): [Tone, string] {
  if (isOver(booking)) return ['over', t('Ended')];
  if (booking.checkedInAt) return ['now', t('Checked in')];
  if (hasBegun(booking)) return ['now', t('In progress')];
  return ['confirmed', isHidden(booking) ? t('Taken') : t('Confirmed')];
}

function standingOf(booking: Dated): [Tone, string] {
  const { status, offered, waitlistPlace: place } = booking;
  switch (status) {
    case 'confirmed':
      return standingOfConfirmed(booking);
    case 'held':
      return ['held', offered ? t('Offered') : t('Held')];
    case 'no-show':
      return ['cancelled', t('No-show')];
    case 'requested':
      return ['asking', t('Awaiting approval')];
    case 'waiting':
      return ['asking', place ? t('Waitlist, no. {{place}}', { place }) : t('On the waitlist')];
    case 'cancelled':
      return ['cancelled', t('Cancelled')];
    case 'declined':
      return ['cancelled', t('Declined')];
    case 'expired':
      return ['over', t('Expired')];
    case 'draft':
      return ['asking', t('Being booked')];
    case 'abandoned':
      return ['over', t('Not booked')];
  }
}

export const statusOf = (booking: Dated): string => standingOf(booking)[1];

export function StatusBadge({ booking }: { booking: Dated }): ReactNode {
  const [tone, label] = standingOf(booking);
  return (
    <Badge component="span" className={classes.status} data-standing={tone}>
      {label}
    </Badge>
  );
}
