import { Injectable } from '@nestjs/common';
import { permits } from '@roomlog/contracts';
import type { BookingChanges, BookingToPreview, Personal, RequestOf } from '@roomlog/contracts';
import { wallTimeOf } from '@roomlog/domain';
import type { Call } from '../access/access.js';
import type { Caller } from '../access/caller.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { invalid } from '../http/problem.js';
import { notFound } from '../requests/refusals.js';
import { expandRule } from '../series/recurrence.js';
import { repeatFor } from '../series/repeat.js';
import { parseOptionalTime, parsePeriod } from '../time/hotel-time.js';
import type { Named } from './booking-queries.js';
import { overrides, targetOf } from './target.js';

export interface Order<Request> {
  readonly request: Request;
  readonly personal: Personal;
}

/** Turns what a caller sent into a request for the room's partition, once they are found to have the right. */
@Injectable()
export class Orders {
  constructor(
    private readonly lookup: Lookup,
    private readonly directory: DirectoryView,
  ) {}

  async toBook(body: BookingToPreview, { caller }: Call): Promise<Order<RequestOf<'BookRoom'>>> {
    const { id: roomId, hotelId } = await this.lookup.room(body.roomId, caller, 'book');
    const zone = this.directory.zoneOf(hotelId);
    const { start, end } = parsePeriod(body, zone);
    const { title, customer, note, rrule, overrideReason: reason } = body;
    if (body.paid || body.importance || body.doNotMove) caller.require('serve', hotelId);
    if (body.waitlist && rrule) throw invalid({ field: 'waitlist', message: 'is for a single booking, not a series' });
    const request = {
      type: 'BookRoom',
      roomId,
      standing: caller.standingAt(hotelId),
      start,
      end,
      private: body.private,
      override: overrides(reason, caller, hotelId),
      withNote: note ? true : undefined,
      bookedFor: body.bookedFor ? await this.#colleague(body.bookedFor, caller, hotelId) : undefined,
      layout: body.layout ?? undefined,
      attendees: body.attendees ?? undefined,
      equipment: body.equipment ?? undefined,
      paid: body.paid,
      importance: body.importance,
      doNotMove: body.doNotMove,
      holdUntil: parseOptionalTime(body.holdUntil, zone, 'holdUntil'),
      waitlist: body.waitlist,
      repeat: rrule === undefined ? undefined : expandRule(rrule, wallTimeOf(start, zone), zone),
      skipBlocked: body.skipBlocked,
    } as const;
    return { request, personal: { title, customer, note: note || undefined, reason } };
  }

  async toChange(named: Named, body: BookingChanges, call: Call): Promise<Order<RequestOf<'ChangeBooking'>>> {
    const { scope, skipBlocked, overrideReason: reason, ...changes } = body;
    if (Object.keys(changes).length === 0) throw invalid({ field: '', message: 'Name at least one field to change.' });
    const target = targetOf(named, call, { scope, overrideReason: reason });
    const { booking } = named;
    const { hotelId } = booking;
    const { roomId: toRoomId, equipment, importance, doNotMove } = body;
    if (toRoomId !== undefined) await this.lookup.room(toRoomId, call.caller, 'book');
    const { title, customer, layout, attendees, paid, bookedFor } = body;
    const changesOwner = bookedFor !== undefined && (bookedFor ?? undefined) !== booking.bookedFor;
    if ([paid, bookedFor, importance, doNotMove].some((field) => field !== undefined))
      call.caller.require('serve', hotelId);
    if (changesOwner && bookedFor) await this.#colleague(bookedFor, call.caller, hotelId);
    const zone = this.directory.zoneOf(hotelId);
    const [start, end, holdUntil] = (['start', 'end', 'holdUntil'] as const).map((field) =>
      parseOptionalTime(body[field], zone, field),
    );
    const replaces = (['title', 'customer', 'note'] as const).filter((field) => body[field] !== undefined);
    const wish = { type: 'ChangeBooking', ...target, scope, skipBlocked, start, end } as const;
    const repeat = repeatFor(named.whole, wish, body.rrule, zone);
    return {
      request: {
        ...wish,
        private: body.private,
        bookedFor,
        layout,
        attendees,
        paid,
        toRoomId,
        equipment,
        importance,
        doNotMove,
        holdUntil,
        replaces,
        repeat,
      },
      personal: { title, customer, note: body.note === null ? '' : body.note, reason },
    };
  }

  async #colleague(id: string, caller: Caller, hotelId: string): Promise<string> {
    caller.require('serve', hotelId);
    const { roles, retired } = await this.lookup.user(id);
    if (retired || !permits(roles, 'book', hotelId)) throw notFound('user', id);
    return id;
  }
}
