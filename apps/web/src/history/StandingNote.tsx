import { Alert } from '@mantine/core';
import type { BookingView } from '@roomlog/contracts';
import { IconInfoCircle } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { formatMoment } from '../time/wall-clock.js';
import { isOver } from './labels.js';

/** What is still open about a booking, in a sentence that suits a customer too. */
export function provisoOf({ status, offered, holdUntil, end }: BookingView): string | undefined {
  const time = formatMoment(holdUntil ?? end);
  if (status === 'held' && offered)
    return t('The room has become free, and is offered until {{time}}. Unless it is accepted, the offer then lapses.', {
      time,
    });
  if (status === 'held')
    return t('The room is held until {{time}}. Unless it is confirmed, it is then released.', { time });
  if (status === 'requested') return t('The room is not reserved until a manager approves this request.');
  if (status === 'waiting')
    return t(
      'The room is taken, and not reserved for this. If it becomes free, it is offered to the first in line who fits.',
    );
  return undefined;
}

function attendanceOf(booking: BookingView): string | undefined {
  const { status, checkInBy, checkedInAt, end } = booking;
  if (status === 'no-show')
    return t('Nobody checked in, so the room was released on {{time}}.', { time: formatMoment(end) });
  if (status !== 'confirmed' || !checkInBy || checkedInAt || isOver(booking)) return undefined;
  return t('Check in by {{time}}, or the room is released.', { time: formatMoment(checkInBy) });
}

export function StandingNote({ booking }: { booking: BookingView }): ReactNode {
  const words = provisoOf(booking) ?? attendanceOf(booking);
  if (!words) return null;
  return (
    <Alert
      role="note"
      color="orange"
      variant={booking.status === 'held' ? 'light' : 'default'}
      py="sm"
      icon={<IconInfoCircle />}
    >
      {words}
    </Alert>
  );
}
