import type { Decision, Event, MailroomEvent } from '@roomlog/contracts';
import { isBookingEvent } from '@roomlog/domain';
import type { Cursor } from '@roomlog/streaming';
import type { News } from '../bookings/notices.js';
import type { PersonalRow } from '../replica/entities.js';

export type InboxEvent = Extract<MailroomEvent, { type: 'NotificationsPosted' | 'InboxRead' }>;

/** An event on its way to subscribers or, with only an id, a heartbeat. */
export interface Dispatch {
  readonly id: Cursor;
  readonly news?: News;
  readonly inbox?: InboxEvent;
}

/** Nothing, for an event that no stream tells of. */
export function subjectOf(event: Event, decision: Decision, stored?: PersonalRow): Omit<Dispatch, 'id'> | undefined {
  if (isBookingEvent(event)) return { news: { event, decision, stored } };
  const isForInbox =
    event.type === 'InboxRead' ||
    (event.type === 'NotificationsPosted' && event.notifications.some(({ channel }) => channel === 'inbox'));
  return isForInbox ? { inbox: event } : undefined;
}
