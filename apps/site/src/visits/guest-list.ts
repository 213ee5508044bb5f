import { Injectable } from '@nestjs/common';
import type { NewVisits, Period, Visit, Visitor, VisitView } from '@roomlog/contracts';
import { flawInLength, isOpen, wrongStatus } from '@roomlog/domain';
import type { Call } from '../access/access.js';
import type { Caller } from '../access/caller.js';
import { seesVisit } from '../access/privacy.js';
import { BookingQueries } from '../bookings/booking-queries.js';
import { requireRightsOver } from '../bookings/target.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { invalid } from '../http/problem.js';
import { Desk } from '../requests/desk.js';
import { problemOf } from '../requests/refusals.js';
import { wordsOf } from '../search/words.js';
import { parsePeriod } from '../time/hotel-time.js';
import { VisitQueries } from './visit-queries.js';
import { VisitViews } from './visit-views.js';

/** What some visitors come for. */
interface Occasion extends Pick<Visit, 'hotelId' | 'bookingId'> {
  readonly period: Period;
  readonly organiser: string;
}

const identityOf = ({ name, company = '', email = '' }: Visitor): string =>
  [...wordsOf(name), email.toLowerCase() || wordsOf(company)].join();

/** Lists visitors. Whoever is on the list already is not invited again, so a longer list can be pasted over a shorter one. */
@Injectable()
export class GuestList {
  constructor(
    private readonly desk: Desk,
    private readonly lookup: Lookup,
    private readonly directory: DirectoryView,
    private readonly bookings: BookingQueries,
    private readonly visits: VisitQueries,
    private readonly views: VisitViews,
  ) {}

  async add(body: NewVisits, call: Call): Promise<VisitView[]> {
    const { caller } = call;
    const occasion = await this.#occasionOf(body, caller);
    const { hotelId, bookingId, period, organiser } = occasion;
    const { hostId = organiser } = body;
    if (hostId !== organiser && hostId !== caller.id) await this.lookup.colleague(hostId, caller, hotelId);
    const listed = new Map<string, VisitView | Promise<VisitView>>();
    for (const view of await this.#listedFor(occasion, hostId, caller))
      if (view.visitor && view.status !== 'cancelled') listed.set(identityOf(view.visitor), view);

    const visits = body.visitors.map((visitor, index) => {
      const [identity, part] = [identityOf(visitor), `visitor-${index}`];
      const visitId = this.desk.idFor(call, `${part}-id`);
      const request = { type: 'ListVisitor', hotelId, visitId, terms: { bookingId, hostId }, period } as const;
      const visit =
        listed.get(identity) ?? (this.desk.askBeside(call, request, { visitor }, part) as Promise<VisitView>);
      listed.set(identity, visit);
      return Promise.resolve(visit);
    });
    return [...new Set(await Promise.all(visits))];
  }

  async #listedFor({ hotelId, bookingId, period }: Occasion, hostId: string, caller: Caller): Promise<VisitView[]> {
    const isAlike = (visit: Visit): boolean =>
      !visit.bookingId && visit.hostId === hostId && visit.start === period.start;
    const visits = bookingId
      ? await this.visits.forMeetings([bookingId])
      : (await this.visits.during(hotelId, period)).filter(isAlike);
    return this.views.viewsOf(visits.filter((visit) => seesVisit(caller, visit)));
  }

  async #occasionOf({ bookingId, hotelId, start, end }: NewVisits, caller: Caller): Promise<Occasion> {
    if (bookingId && (hotelId ?? start ?? end) === undefined) {
      const { booking, whole } = await this.bookings.get(bookingId);
      requireRightsOver([booking], caller);
      if (whole) throw problemOf({ reason: 'names-a-series' });
      if (!isOpen(booking) || booking.status === 'draft') throw problemOf(wrongStatus(booking));
      const period = requireAhead({ start: booking.start, end: booking.end });
      // A door sign, a guest or a program cannot be told that somebody has come.
      const booker = this.directory.viewer(booking.bookedFor ?? booking.bookedBy);
      const organiser = booker && booker.user.kind !== 'key' ? booker.id : caller.id;
      return { hotelId: booking.hotelId, bookingId: booking.id, period, organiser };
    }
    if (bookingId || !hotelId || !start || !end)
      throw invalid({ field: '', message: 'Give either a bookingId, or a hotelId with a start and an end.' });
    const { timeZone } = await this.lookup.hotel(hotelId, caller, 'book');
    return { hotelId, period: requireAhead(parsePeriod({ start, end }, timeZone)), organiser: caller.id };
  }
}

function requireAhead(period: Period): Period {
  const flaw = flawInLength(period);
  if (flaw) throw problemOf(flaw);
  if (period.end <= Date.now()) throw invalid({ field: 'end', message: 'has passed, so nobody can be expected' });
  return period;
}
