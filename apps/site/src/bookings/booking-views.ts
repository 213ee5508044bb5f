import { Injectable } from '@nestjs/common';
import type { Booking, BookingView, Customer, Sight } from '@roomlog/contracts';
import { checkInDeadlineOf, MINUTE, numberOf, placeOf } from '@roomlog/domain';
import type { Caller } from '../access/caller.js';
import { masked, seesIdNumbers, sightOf } from '../access/privacy.js';
import { Diaries } from '../availability/diaries.js';
import { DirectoryView } from '../directory/directory-view.js';
import type { PersonalRow } from '../replica/entities.js';
import { PersonalValues, type Values } from '../replica/personal-values.js';
import { formatTime } from '../time/hotel-time.js';

export function valueIdsOf(bookings: readonly Booking[]): string[] {
  const ids: string[] = [];
  for (const { values, status } of bookings) {
    if (status === 'draft' || status === 'abandoned') continue;
    ids.push(values.title, values.customer);
    if (values.note) ids.push(values.note);
    if (values.catering) ids.push(values.catering);
  }
  return ids;
}

/** The parts of an event share one value. */
export function titleOf(booking: Booking, values: Values): string | undefined {
  const { title, titles } = values.get(booking.values.title) ?? {};
  return titles?.[numberOf(booking) - 1] || title;
}

export function customerOf(booking: Booking, values: Values): Customer | undefined {
  return values.get(booking.values.customer)?.customer ?? undefined;
}

/** Every booking that leaves the site passes through here, and so through the privacy filter. */
@Injectable()
export class BookingViews {
  constructor(
    private readonly directory: DirectoryView,
    private readonly diaries: Diaries,
    private readonly values: PersonalValues,
  ) {}

  valuesOf(bookings: readonly Booking[], atHand?: readonly (PersonalRow | undefined)[]): Promise<Values> {
    return this.values.read(valueIdsOf(bookings), atHand);
  }

  viewOf(booking: Booking, values: Values, caller: Caller): BookingView {
    const view = this.viewAt(booking, values, sightOf(caller, booking));
    if (view.customer && seesIdNumbers(caller, booking.hotelId)) view.customer = customerOf(booking, values) ?? null;
    return view;
  }

  /** With the ID number masked. */
  viewAt(booking: Booking, values: Values, sight: Sight): BookingView {
    const zone = this.directory.zoneOf(booking.hotelId);
    const view: BookingView = {
      id: booking.id,
      roomId: booking.roomId,
      hotelId: booking.hotelId,
      start: formatTime(booking.start, zone),
      end: formatTime(booking.end, zone),
      status: booking.status,
      version: booking.version,
      private: booking.private,
      title: null,
      customer: null,
      bookedBy: null,
    };
    const room = this.directory.state.rooms.get(booking.roomId);
    const rules = room && this.directory.rulesOf(room);
    const { setup, teardown } = rules?.arranged(booking.layout) ?? {};
    if (booking.sections) view.sections = booking.sections;
    if (booking.desk) view.desk = true;
    if (setup) view.setupMinutes = setup / MINUTE;
    if (teardown) view.teardownMinutes = teardown / MINUTE;
    if (sight !== 'meeting' && sight !== 'all') return view;

    this.#showMeeting(view, booking, values, zone);
    const deadline = rules && checkInDeadlineOf(rules, booking);
    if (deadline && deadline > Date.now()) view.checkInBy = formatTime(deadline, zone);
    if (sight === 'all') showTerms(view, booking, values);
    return view;
  }

  #showMeeting(view: BookingView, booking: Booking, values: Values, zone: string): void {
    const { bookedFor, layout, attendees, seriesId, holdUntil, checkedInAt, status } = booking;
    view.title = titleOf(booking, values) ?? null;
    if (values.get(booking.values.title)?.erased || values.get(booking.values.customer)?.erased) view.erased = true;
    view.bookedBy = this.directory.nameOf(booking.bookedBy);
    if (bookedFor) view.bookedFor = this.directory.nameOf(bookedFor);
    if (layout) view.layout = layout;
    if (attendees) view.attendees = attendees;
    if (booking.via) view.via = booking.via;
    if (seriesId) view.seriesId = seriesId;
    if (booking.eventId) view.eventId = booking.eventId;
    if (booking.equipment) view.equipment = booking.equipment;
    if (holdUntil) view.holdUntil = formatTime(holdUntil, zone);
    if (checkedInAt) view.checkedInAt = formatTime(checkedInAt, zone);
    if (status === 'held' && booking.waits) view.offered = true;
    if (status === 'waiting') view.waitlistPlace = placeOf(booking, this.diaries.of(booking.roomId));
  }
}

function showTerms(
  view: BookingView,
  { values: ids, paid, importance, doNotMove, overrode }: Booking,
  values: Values,
): void {
  const customer = values.get(ids.customer)?.customer;
  view.customer = customer ? masked(customer) : null;
  const note = ids.note && values.get(ids.note)?.note;
  if (note) view.note = note;
  const catering = ids.catering && values.get(ids.catering)?.catering;
  if (catering) view.catering = catering;
  if (paid) view.paid = paid;
  if (importance) view.importance = importance;
  if (doNotMove) view.doNotMove = doNotMove;
  if (overrode) view.overrode = overrode;
}
