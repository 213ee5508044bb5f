import type { BookingNotice, NotificationView } from '@roomlog/contracts';
import { t } from 'i18next';
import { titleOf } from '../history/labels.js';
import { deedOf, newRoomOf } from '../history/step-story.js';
import { formatMoment, formatPeriod } from '../time/wall-clock.js';
import { storyOfArrival, storyOfFault, type Story } from './building-stories.js';

/** What an item is about. A room that was found has no booking. */
export interface Subject {
  readonly hotelId: string;
  readonly roomId: string;
  readonly start: string;
  readonly end: string;
  readonly bookingId?: string;
}

type RoomName = (roomId: string) => string;

export function subjectOf({ notice, booking, vacancy, visit, fault }: NotificationView): Subject | undefined {
  if (visit) return { hotelId: visit.hotelId, roomId: visit.roomId ?? '', start: visit.start, end: visit.end };
  if (fault) return { ...fault, start: fault.reportedAt, end: fault.reportedAt };
  return notice ?? (booking ? { ...booking, bookingId: booking.id } : vacancy);
}

function headlineOf({ notice, booking }: NotificationView, room: string): string {
  const about = notice ? { ...notice, id: notice.bookingId } : booking;
  if (!about) return t('Came free: {{room}}', { room });
  const title = about.title === null ? titleOf(about) : t('“{{title}}”', { title: about.title });
  return t('{{deed}}: {{title}}', { deed: notice ? deedOf(notice) : t('Coming up'), title });
}

function detailsOf(notice: BookingNotice, roomName: RoomName): string[] {
  const { was, start, end, status, offered, holdUntil, reason } = notice;
  const time = status === 'held' && holdUntil && formatMoment(holdUntil);
  return [
    newRoomOf(notice, roomName),
    was && (was.start !== start || was.end !== end) && t('It was for {{period}}', { period: formatPeriod(was) }),
    time && (offered ? t('Accept the offer by {{time}}', { time }) : t('Held until {{time}}', { time })),
    reason && t('Reason: {{reason}}', { reason }),
  ].filter((line): line is string => Boolean(line));
}

export function storyOf(item: NotificationView, subject: Subject, roomName: RoomName): Story {
  const { notice, more } = item;
  const room = roomName(subject.roomId);
  if (item.visit) return storyOfArrival(item.visit, room);
  if (item.fault) return storyOfFault(item.fault, item.news, room);
  const others =
    more &&
    (notice?.eventId
      ? t('and {{count}} more parts of the event', {
          count: more,
          defaultValue_one: 'and {{count}} more part of the event',
        })
      : t('and {{count}} more dates', { count: more, defaultValue_one: 'and {{count}} more date' }));
  const when = [formatPeriod(subject), others].filter(Boolean).join(' ');
  return {
    headline: headlineOf(item, room),
    place: subject.bookingId && room ? `${room} · ${when}` : when,
    details: notice ? detailsOf(notice, roomName) : [],
  };
}
