import { Body, Controller, Delete, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { newVisits, pageOf, pastedList, visitChanges, visitorList, visitsQuery, visitView } from '@roomlog/contracts';
import type { NewVisits, Page, PastedList, Visit, VisitChanges } from '@roomlog/contracts';
import type { VisitorList, VisitsQuery, VisitView } from '@roomlog/contracts';
import { readVisitorList } from '@roomlog/sheets';
import { Access, TheCall, type Call } from '../access/access.js';
import type { Caller } from '../access/caller.js';
import { seesVisit } from '../access/privacy.js';
import { BookingQueries } from '../bookings/booking-queries.js';
import { requireChanges } from '../bookings/orders.js';
import { ifVersionOf } from '../bookings/target.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { Gives, Revises, Writes } from '../http/openapi.js';
import { compareStarts, pageByStart, type StartKey } from '../http/paging.js';
import { invalid } from '../http/problem.js';
import { Desk } from '../requests/desk.js';
import { notFound } from '../requests/refusals.js';
import type { AnswerBody } from '../requests/replies.js';
import { dayAt, parseOptionalTime } from '../time/hotel-time.js';
import { GuestList } from './guest-list.js';
import { VisitQueries } from './visit-queries.js';
import { VisitViews } from './visit-views.js';

const keyOf = ({ id, start }: VisitView): StartKey => ({ id, start: Date.parse(start) });

@Controller('visits')
export class VisitsController {
  constructor(
    private readonly desk: Desk,
    private readonly lookup: Lookup,
    private readonly directory: DirectoryView,
    private readonly bookings: BookingQueries,
    private readonly guestList: GuestList,
    private readonly visits: VisitQueries,
    private readonly views: VisitViews,
  ) {}

  @Post()
  @Access('book')
  @Writes('Expect visitors. Each one with an address is sent an invitation', pageOf(visitView), 201)
  async expectVisitors(@TheCall() call: Call, @Body({ schema: newVisits }) body: NewVisits): Promise<Page<VisitView>> {
    return { items: await this.guestList.add(body, call), next: null };
  }

  @Post('preview')
  @Access('book')
  @Gives('The visitors in a list that was pasted from a mail or a spreadsheet. Nothing is changed', visitorList)
  readVisitors(@Body({ schema: pastedList }) { text }: PastedList): VisitorList {
    return readVisitorList(text);
  }

  @Get()
  @Access('book')
  @Gives("The visitors of a day or of a meeting: for staff all, and for others one's own", pageOf(visitView))
  async listVisits(
    @TheCall() { caller }: Call,
    @Query({ schema: visitsQuery }) query: VisitsQuery,
  ): Promise<Page<VisitView>> {
    const visits = (await this.#selectedBy(query, caller)).filter((visit) => seesVisit(caller, visit));
    const views = await this.views.viewsOf(visits);
    return pageByStart(
      views.toSorted((a, b) => compareStarts(keyOf(a), keyOf(b))),
      query,
      keyOf,
    );
  }

  @Get(':id')
  @Access('book')
  @Gives('One visit', visitView)
  async getVisit(@TheCall() { caller }: Call, @Param('id') id: string): Promise<VisitView> {
    return this.views.viewOf(await this.#find(id, caller));
  }

  @Patch(':id')
  @Access('book')
  @Revises("Change a visitor's details, their host or, without a meeting, their time", visitView)
  async changeVisit(
    @TheCall() call: Call,
    @Param('id') visitId: string,
    @Body({ schema: visitChanges }) changes: VisitChanges,
  ): Promise<AnswerBody> {
    const old = await this.#find(visitId, call.caller);
    const { hotelId } = old;
    const { visitor, hostId } = changes;
    requireChanges(changes);
    if (hostId && hostId !== old.hostId) await this.lookup.colleague(hostId, call.caller, hotelId);
    const zone = this.directory.zoneOf(hotelId);
    const [start, end] = (['start', 'end'] as const).map((field) => parseOptionalTime(changes[field], zone, field));
    const period = (start ?? end) === undefined ? undefined : { start: start ?? old.start, end: end ?? old.end };
    if (period && old.bookingId) throw invalid({ field: 'start', message: "is their meeting's: change that instead" });
    const terms = { hotelId, visitId, ifVersion: ifVersionOf(call), hostId, period };
    return this.desk.ask(call, { type: 'ChangeVisit', ...terms, replaces: visitor && ['visitor'] }, { visitor });
  }

  @Delete(':id')
  @Access('book')
  @Writes('Stop expecting a visitor. They are told', visitView)
  async cancelVisit(@TheCall() call: Call, @Param('id') visitId: string): Promise<AnswerBody> {
    const { hotelId } = await this.#find(visitId, call.caller);
    return this.desk.ask(call, { type: 'CancelVisit', hotelId, visitId });
  }

  async #selectedBy({ hotelId, date, bookingId }: VisitsQuery, caller: Caller): Promise<Visit[]> {
    if (bookingId && !hotelId && !date) {
      const { booking } = await this.bookings.get(bookingId);
      caller.require('book', booking.hotelId);
      return this.visits.forMeetings([booking.id]);
    }
    if (!hotelId || bookingId)
      throw invalid({ field: '', message: 'Give either a bookingId, or a hotelId and a date.' });
    const { timeZone } = await this.lookup.hotel(hotelId, caller, 'book');
    return this.visits.during(hotelId, dayAt(timeZone, date));
  }

  async #find(id: string, caller: Caller): Promise<Visit> {
    const visit = await this.visits.get(id);
    caller.require('book', visit.hotelId);
    if (!seesVisit(caller, visit)) throw notFound('visit', id);
    return visit;
  }
}
