import type { BookingNotice, BookingView, NotificationView } from '@roomlog/contracts';
import type { Parcel } from '../deliveries/transport.js';
import { ofFault, ofVisit } from './building-letters.js';
import { factsOf, known, type Meeting } from './facts.js';
import type { Letter } from './letter.js';
import type { Matter, Places } from './matter.js';
import { shortDay, spokenPeriod, spokenTime } from './spoken-time.js';
import { outlookOf, patternNews, STEPS } from './wording.js';

/** A reply would need the meeting's UID, of which the log keeps only a hash. */
const NOT_IN_CALENDAR = "Your calendar does not hear of this, and still shows the room's earlier answer.";

export function composeLetter(parcel: Parcel, places: Places, links: { app: string; unsubscribe: string }): Letter {
  const { notification, view, recipient } = parcel;
  const { topic, news, page, cause = 'your booking', ...matter } = matterOf(parcel, places);
  const hotel = places.hotels.get(notification.hotelId);
  const { subscription } = view;
  const watch = subscription?.name ? `your subscription “${subscription.name}”` : 'one of your subscriptions';
  const why = `You get this mail because of ${subscription ? watch : cause}.`;
  return {
    ...matter,
    hotel: hotel?.name ?? notification.hotelId,
    subject: `${matter.heading}: ${topic}`,
    paragraphs: [`Dear ${recipient.name || 'guest'},`, ...news.filter((paragraph) => paragraph !== undefined)],
    action: recipient.isCustomer ? undefined : { label: page.label, url: new URL(page.url, links.app).href },
    smallPrint: `Times are local to the hotel (${hotel?.timeZone.replaceAll('_', ' ') ?? 'UTC'}). ${why}`,
    unsubscribe: {
      label: subscription ? 'Stop mail from this subscription' : 'Stop mail about your bookings',
      url: links.unsubscribe,
    },
  };
}

function matterOf(parcel: Parcel, places: Places): Matter {
  const { notice, booking, vacancy, visit, fault } = parcel.view;
  if (visit) return ofVisit(visit, parcel, places);
  if (fault) return ofFault(fault, parcel, places);
  if (vacancy) return ofVacancy(vacancy, places);
  if (booking) return ofReminder(booking, parcel, places);
  if (notice) return ofStep(notice, parcel, places);
  throw new Error('a notification is about nothing');
}

function ofStep(notice: BookingNotice, { view, notices, recipient }: Parcel, places: Places): Matter {
  const all = notices.length > 1 ? notices.toSorted((a, b) => Date.parse(a.start) - Date.parse(b.start)) : [notice];
  const watching = view.subscription !== null;
  const about = aboutMeetings(notice, notice.bookingId, all, places, watching);
  const [heading, tone, deed] = STEPS[notice.step];
  const extent = all.length > 1 ? ` of ${all.length} ${notice.eventId ? 'sessions' : 'dates'}` : '';
  const step = `${watching ? 'A' : 'Your'} booking${extent} ${deed}`;
  if (view.kind !== 'pattern') {
    const stale = notice.via === 'calendar' && !recipient.isCustomer ? NOT_IN_CALENDAR : undefined;
    const more = watching ? [] : [outlookOf(notice, recipient.isCustomer), stale];
    return { ...about, heading, tone, news: [step, ...more] };
  }
  return {
    ...about,
    heading: view.subscription?.name ?? 'Pattern matched',
    tone: 'notice',
    news: [patternNews(view.subscription?.pattern)],
    facts: [...known(['Step', `${heading}, on ${spokenTime(notice.at, shortDay)}`]), ...about.facts],
  };
}

function ofReminder(booking: BookingView, { recipient }: Parcel, places: Places): Matter {
  const how = recipient.isCustomer ? ' at the desk' : '';
  return {
    ...aboutMeetings(booking, booking.id, [booking], places, false),
    heading: 'Reminder',
    tone: 'good',
    news: [
      'Your meeting is coming up, and we look forward to seeing you.',
      booking.checkInBy && `Please check in${how} by ${spokenTime(booking.checkInBy)}, or the room is released.`,
    ],
  };
}

function aboutMeetings(
  first: Meeting,
  id: string,
  all: readonly Meeting[],
  { rooms }: Places,
  watching: boolean,
): Pick<Matter, 'topic' | 'facts' | 'page' | 'thread'> {
  const roomName = (roomId: string): string => rooms.get(roomId)?.name ?? roomId;
  const whole = first.eventId ?? first.seriesId ?? id;
  const several = all.length > 1;
  const { start } = all[0] ?? first;
  const when = several ? `${all.length} dates from ${shortDay(start)}` : spokenTime(start, shortDay);
  const number = several ? whole : id;
  return {
    topic: `${first.title ?? roomName(first.roomId)}, ${when}`,
    facts: [...factsOf(first, all, roomName, watching), ...known(['Reference', number])],
    page:
      several && first.eventId
        ? { label: 'Open the event', url: `/events/${first.eventId}` }
        : { label: 'Open the booking', url: `/bookings/${number}` },
    thread: whole,
  };
}

function ofVacancy(vacancy: NonNullable<NotificationView['vacancy']>, { rooms }: Places): Matter {
  const { hotelId, roomId, start } = vacancy;
  const { name = roomId, capacity } = rooms.get(roomId) ?? {};
  const search = new URLSearchParams({ hotel: hotelId, date: start.slice(0, 10), room: roomId });
  return {
    heading: 'A room is free',
    tone: 'good',
    topic: `${name}, ${spokenTime(start, shortDay)}`,
    news: ['A room that fits your search is free. It is not being kept for you, so book it soon.'],
    facts: known(['Room', name], ['When', spokenPeriod(vacancy)], ['Seats', capacity]),
    page: { label: 'Book the room', url: `/?${search.toString()}` },
  };
}
