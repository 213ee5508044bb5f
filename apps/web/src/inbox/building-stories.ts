import type { FaultView, NotificationView, VisitView } from '@roomlog/contracts';
import type { LinkProps } from '@tanstack/react-router';
import { t } from 'i18next';
import { dayOf, formatPeriod } from '../time/wall-clock.js';
import { visitorName } from '../visitors/words.js';

export interface Story {
  readonly headline: string;
  readonly place: string;
  readonly details: string[];
}

export function storyOfArrival(visit: VisitView, room: string): Story {
  const headline = t('Your visitor is here: {{name}}', { name: visitorName(visit) });
  const place = [room, formatPeriod(visit)].filter(Boolean).join(' · ');
  return { headline, place, details: visit.visitor?.company ? [visit.visitor.company] : [] };
}

export function storyOfFault({ item, description }: FaultView, news: NotificationView['news'], room: string): Story {
  const headline =
    news === 'fixed'
      ? t('Your fault report is settled')
      : news === 'severe'
        ? t('A room cannot be used')
        : t('A fault for you');
  return { headline, place: [room, item].filter(Boolean).join(' · '), details: description ? [description] : [] };
}

/** The page that an item leads to. */
export function pageOf({ visit, fault, notice, booking }: NotificationView): LinkProps | undefined {
  if (visit) return { to: '/visitors', search: { hotel: visit.hotelId, date: dayOf(visit.arrivedAt ?? visit.start) } };
  if (fault) return { to: '/faults', search: { hotel: fault.hotelId, fault: fault.id } };
  const id = notice?.bookingId ?? booking?.id;
  return id === undefined ? undefined : { to: '/bookings/$id', params: { id } };
}
