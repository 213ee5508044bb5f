import { Injectable } from '@nestjs/common';
import type { Booking, BookingChanges, BookingToPreview, Personal, RequestOf } from '@roomlog/contracts';
import { wallTimeOf } from '@roomlog/domain';
import type { Call } from '../access/access.js';
import type { Caller } from '../access/caller.js';
import { isMasked, masked } from '../access/privacy.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { invalid } from '../http/problem.js';
import { expandRule } from '../series/recurrence.js';
import { repeatFor } from '../series/repeat.js';
import { parseOptionalTime, parseTime } from '../time/hotel-time.js';
import type { Named } from './booking-queries.js';
import { BookingViews, customerOf } from './booking-views.js';
import { overrides, targetOf } from './target.js';

export interface Order<Request> {
  readonly request: Request;
  readonly personal: Personal;
}

type Sitting = 'start' | 'end' | 'layout' | 'attendees' | 'equipment';
/** What the parts of an event share. */
type Terms = Omit<RequestOf<'BookEvent'>, 'type' | 'roomId' | 'parts'>;
type Change = RequestOf<'ChangeBooking'>;

/** @param path where it stands in the body */
export function sittingOf(
  body: Pick<BookingToPreview, Sitting>,
  zone: string,
  path = '',
): Pick<RequestOf<'BookRoom'>, Sitting> {
  return {
    start: parseTime(body.start, zone, `${path}start`),
    end: parseTime(body.end, zone, `${path}end`),
    layout: body.layout ?? undefined,
    attendees: body.attendees ?? undefined,
    equipment: body.equipment ?? undefined,
  };
}

export function requireChanges(changes: object): void {
  if (Object.keys(changes).length === 0) throw invalid({ field: '', message: 'Name at least one field to change.' });
}

const maskedOnly = (): Error =>
  invalid({ field: 'customer.idNumber', message: 'is masked: give it in full, or leave it out' });

/** Turns what a caller sent into a request for the room's partition, once they are found to have the right. */
@Injectable()
export class Orders {
  constructor(
    private readonly lookup: Lookup,
    private readonly directory: DirectoryView,
    private readonly views: BookingViews,
  ) {}

  async toBook(body: BookingToPreview, { caller }: Call): Promise<Order<RequestOf<'BookRoom'>>> {
    const { id: roomId, hotelId } = await this.lookup.room(body.roomId, caller, 'book');
    const zone = this.directory.zoneOf(hotelId);
    const sitting = sittingOf(body, zone);
    const { rrule, waitlist, skipBlocked } = body;
    if (waitlist && rrule) throw invalid({ field: 'waitlist', message: 'is for a single booking, not a series' });
    await this.requireTerms(body, caller, hotelId);
    const { request: terms, personal } = this.termsOf(body, hotelId);
    const repeat = rrule === undefined ? undefined : expandRule(rrule, wallTimeOf(sitting.start, zone), zone);
    const standing = caller.standingAt(hotelId);
    return {
      request: { type: 'BookRoom', roomId, standing, ...sitting, ...terms, waitlist, repeat, skipBlocked },
      personal,
    };
  }

  /** That the caller may set them at a hotel. */
  async requireTerms(body: BookingChanges, caller: Caller, hotelId: string): Promise<void> {
    if (body.paid || body.importance || body.doNotMove) caller.require('serve', hotelId);
    overrides(body.overrideReason, caller, hotelId);
    if (body.bookedFor) await this.lookup.colleague(body.bookedFor, caller, hotelId);
  }

  /** Only after `requireTerms`. */
  termsOf(body: BookingChanges, hotelId: string): Order<Terms> {
    const { title, customer, note, catering, paid, importance, doNotMove, overrideReason: reason } = body;
    if (isMasked(customer)) throw maskedOnly();
    const request = {
      private: body.private,
      override: reason === undefined ? undefined : true,
      withNote: note ? true : undefined,
      withCatering: catering ? true : undefined,
      bookedFor: body.bookedFor ?? undefined,
      paid,
      importance,
      doNotMove,
      holdUntil: parseOptionalTime(body.holdUntil, this.directory.zoneOf(hotelId), 'holdUntil'),
    };
    return { request, personal: { title, customer, note: note || undefined, catering: catering || undefined, reason } };
  }

  async toChange(named: Named, body: BookingChanges, call: Call): Promise<Order<Change>> {
    const { scope, skipBlocked, overrideReason, ...changes } = body;
    requireChanges(changes);
    const target = targetOf(named, call, { scope, overrideReason });
    const { roomId: toRoomId, layout, attendees, equipment, paid, bookedFor, importance, doNotMove } = body;
    if (toRoomId !== undefined) await this.lookup.room(toRoomId, call.caller, 'book');
    await this.requireChangeOfTerms(named.booking, body, call.caller);
    const zone = this.directory.zoneOf(named.booking.hotelId);
    const [start, end, holdUntil] = (['start', 'end', 'holdUntil'] as const).map((field) =>
      parseOptionalTime(body[field], zone, field),
    );
    const { personal, ...texts } = await this.textsChangedBy(body, named.booking);
    const wish = { type: 'ChangeBooking', ...target, scope, skipBlocked, start, end } as const;
    const repeat = repeatFor(named.whole, wish, body.rrule, zone);
    const terms = { private: body.private, bookedFor, paid, importance, doNotMove, holdUntil };
    return { request: { ...wish, ...terms, toRoomId, layout, attendees, equipment, ...texts, repeat }, personal };
  }

  /** One who was shown the ID number masked, and sends that back, leaves it as it is. */
  async textsChangedBy(
    body: BookingChanges,
    old: Booking,
  ): Promise<Pick<Change, 'replaces' | 'newAddress'> & { personal: Personal }> {
    const { title, note, catering, overrideReason: reason } = body;
    let { customer } = body;
    const before = customer && customerOf(old, await this.views.valuesOf([old]));
    if (customer && isMasked(customer)) {
      if (!before || masked(before).idNumber !== customer.idNumber) throw maskedOnly();
      customer = { ...customer, idNumber: before.idNumber };
    }
    return {
      newAddress: customer?.email && customer.email !== before?.email ? true : undefined,
      replaces: (['title', 'customer', 'note', 'catering'] as const).filter((field) => body[field] !== undefined),
      personal: {
        title,
        customer,
        note: note === null ? '' : note,
        catering: catering === null ? '' : catering,
        reason,
      },
    };
  }

  async requireChangeOfTerms(old: Booking, body: BookingChanges, caller: Caller): Promise<void> {
    const { paid, bookedFor, importance, doNotMove } = body;
    if ([paid, bookedFor, importance, doNotMove].some((field) => field !== undefined))
      caller.require('serve', old.hotelId);
    if (bookedFor && bookedFor !== old.bookedFor) await this.lookup.colleague(bookedFor, caller, old.hotelId);
  }
}
