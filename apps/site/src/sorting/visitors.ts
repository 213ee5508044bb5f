import { Injectable } from '@nestjs/common';
import type { BookingEvent, Notification, Request, Visit, VisitEvent } from '@roomlog/contracts';
import { isBookingEvent } from '@roomlog/domain';
import { PersonalValues } from '../replica/personal-values.js';
import type { Folded } from '../replica/replica.js';
import { Addresses } from '../subscriptions/addresses.js';
import { VisitQueries } from '../visits/visit-queries.js';
import { ENDED } from '../visits/visit-views.js';

/** Something to tell one visitor. */
export interface Tidings extends Pick<Notification, 'news' | 'at' | 'events'> {
  readonly visit: Visit;
}

function newsOfMeeting({ type, booking, was }: BookingEvent): Tidings['news'] {
  if (ENDED.has(booking.status)) return 'called-off';
  if (type === 'BookingRestored') return 'invited';
  return was && (was.roomId ?? was.start !== booking.start) ? 'moved' : undefined;
}

function newsOfVisit({ type }: VisitEvent, request: Request | undefined): Tidings['news'] {
  if (type === 'VisitorListed') return 'invited';
  if (type === 'VisitCancelled') return 'called-off';
  if (request?.type !== 'ChangeVisit') return undefined;
  return request.replaces?.length ? 'invited' : request.period && 'moved';
}

/** The letters to visitors, who hear of their own visit and of what becomes of their meeting. */
@Injectable()
export class Visitors {
  constructor(
    private readonly visits: VisitQueries,
    private readonly values: PersonalValues,
    private readonly addresses: Addresses,
  ) {}

  async lettersAbout(decisions: readonly Folded[]): Promise<Notification[]> {
    if (!this.addresses.canMail) return [];
    const tidings: Tidings[] = [];
    const ofMeetings = new Map<string, Omit<Tidings, 'visit'>>();
    for (const { partition, decision, events } of decisions) {
      for (const [index, event] of events.entries()) {
        const isChange = isBookingEvent(event) && event.booking.version > 1;
        const news = isChange
          ? newsOfMeeting(event)
          : 'visit' in event && newsOfVisit(event, decision.command?.request);
        if (!news) continue;
        const step = { news, at: decision.at, events: [partition, decision.n, index] };
        if ('visit' in event) tidings.push({ ...step, visit: event.visit });
        else if (isChange) ofMeetings.set(event.booking.id, step);
      }
    }
    for (const visit of ofMeetings.size > 0 ? await this.visits.forMeetings([...ofMeetings.keys()]) : []) {
      const step = ofMeetings.get(visit.bookingId ?? '');
      if (step && visit.status === 'expected' && visit.listedAt <= step.at) tidings.push({ ...step, visit });
    }
    return this.addressed(tidings);
  }

  async addressed(tidings: readonly Tidings[]): Promise<Notification[]> {
    const values = await this.values.read(tidings.map(({ visit }) => visit.value));
    return tidings.flatMap(({ visit: { id: about, hotelId, value }, ...rest }) => {
      const email = values.get(value)?.visitor?.email;
      const to = email && this.addresses.guestAt(email);
      return to && this.addresses.takesLetters(to)
        ? { to, channel: 'mail', kind: 'visit', hotelId, about, ...rest }
        : [];
    });
  }
}
