import type { GuestRequestView } from '@roomlog/contracts';
import { IconCircleCheck, IconClockOff, IconHourglass, IconSend, IconX, type Icon } from '@tabler/icons-react';
import { t } from 'i18next';
import { formatMoment } from '../time/wall-clock.js';

type Standing = [icon: Icon, colour: string, heading: string, outlook: string];

/** How a request stands, in the words of a hotel to its guest. */
export function standingOf({ status, confirmBy = '', holdUntil }: GuestRequestView): Standing {
  const noRoom = t('No room is kept for you.');
  switch (status) {
    case 'unconfirmed':
      return [
        IconSend,
        'pine',
        t('Please confirm your request'),
        t('It reaches us only when you confirm it, by {{time}}.', { time: formatMoment(confirmBy) }),
      ];
    case 'requested':
      return [
        IconHourglass,
        'orange',
        t('We have your request'),
        t('The room is not yours until we approve it. We will answer by mail, and on this page.'),
      ];
    case 'waiting':
      return [
        IconHourglass,
        'orange',
        t('You are on the waitlist'),
        t('If the room comes free, we will let you know.'),
      ];
    case 'held':
      return [
        IconHourglass,
        'orange',
        t('We are keeping the room for you'),
        holdUntil ? t('Please tell us by {{time}} if you would like it.', { time: formatMoment(holdUntil) }) : '',
      ];
    case 'confirmed':
      return [IconCircleCheck, 'pine', t('Your booking is confirmed'), t('We look forward to seeing you.')];
    case 'declined':
      return [IconX, 'gray', t('We are sorry that we had to decline'), noRoom];
    case 'cancelled':
      return [IconX, 'gray', t('This is cancelled'), noRoom];
    case 'lapsed':
      return [IconClockOff, 'gray', t('This link has expired'), t('It was not confirmed in time. Please ask anew.')];
    case 'no-show':
      return [IconClockOff, 'gray', t('The room was released'), t('Nobody checked in on time.')];
    default:
      return [IconClockOff, 'gray', t('Your request has expired'), noRoom];
  }
}
