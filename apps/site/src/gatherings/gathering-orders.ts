import { Injectable } from '@nestjs/common';
import type { EventChanges, EventOptions, EventToPreview, RequestOf, Standing } from '@roomlog/contracts';
import type { Call } from '../access/access.js';
import type { Caller } from '../access/caller.js';
import type { WholeGathering } from '../bookings/booking-queries.js';
import { Orders, requireChanges, sittingOf, type Order } from '../bookings/orders.js';
import { ifVersionOf, overrides, requireRightsOver, type Target } from '../bookings/target.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { invalid } from '../http/problem.js';
import { parseOptionalTime } from '../time/hotel-time.js';
import { visiblePartsOf } from './parts.js';

/** One command has one standing, and none of its parts may get more than the caller has there. */
function leastStanding(caller: Caller, hotelIds: readonly string[]): Standing {
  const standings = new Set(hotelIds.map((id) => caller.standingAt(id)));
  return (['member', 'desk'] as const).find((standing) => standings.has(standing)) ?? 'manager';
}

const hotelsOf = (parts: readonly { hotelId: string }[]): string[] => [...new Set(parts.map(({ hotelId }) => hotelId))];

/** Turns what a caller sent for an event into a request, once they are found to have the right at each of its hotels. */
@Injectable()
export class GatheringOrders {
  constructor(
    private readonly orders: Orders,
    private readonly lookup: Lookup,
    private readonly directory: DirectoryView,
  ) {}

  async toBook(body: EventToPreview, { caller }: Call): Promise<Order<RequestOf<'BookEvent'>>> {
    const rooms = [];
    const parts = [];
    for (const [index, part] of body.parts.entries()) {
      const room = await this.lookup.room(part.roomId, caller, 'book');
      const sitting = sittingOf(part, this.directory.zoneOf(room.hotelId), `parts.${index}.`);
      rooms.push(room);
      parts.push({ roomId: room.id, ...sitting, titled: part.title ? true : undefined });
    }
    const [home] = rooms;
    if (!home) throw invalid({ field: 'parts', message: 'must not be empty' });
    const hotelIds = hotelsOf(rooms);
    for (const hotelId of hotelIds) await this.orders.requireTerms(body, caller, hotelId);
    const { request: terms, personal } = this.orders.termsOf(body, home.hotelId);
    const titles = parts.some(({ titled }) => titled) ? body.parts.map(({ title = '' }) => title) : undefined;
    return {
      request: { type: 'BookEvent', roomId: home.id, standing: leastStanding(caller, hotelIds), ...terms, parts },
      personal: { ...personal, titles },
    };
  }

  async toChange(event: WholeGathering, body: EventChanges, call: Call): Promise<Order<RequestOf<'ChangeBooking'>>> {
    const { overrideReason, ...changes } = body;
    requireChanges(changes);
    const target = this.targetOf(event, call, { overrideReason });
    for (const part of event.parts) await this.orders.requireChangeOfTerms(part, body, call.caller);
    const { bookedFor, paid, importance, doNotMove, shiftMinutes } = body;
    const zone = this.directory.zoneOf(this.directory.state.rooms.get(target.roomId)?.hotelId ?? '');
    const holdUntil = parseOptionalTime(body.holdUntil, zone, 'holdUntil');
    const { personal, ...texts } = await this.orders.textsChangedBy(body, visiblePartsOf(event, call.caller).first);
    const terms = { private: body.private, bookedFor, paid, importance, doNotMove, holdUntil };
    return { request: { type: 'ChangeBooking', ...target, ...terms, shiftMinutes, ...texts }, personal };
  }

  targetOf({ gathering, parts }: WholeGathering, call: Call, { overrideReason }: EventOptions): Target {
    const { caller } = call;
    requireRightsOver(parts, caller);
    const hotelIds = hotelsOf(parts);
    const [override] = hotelIds.map((hotelId) => overrides(overrideReason, caller, hotelId));
    const standing = leastStanding(caller, hotelIds);
    return { roomId: gathering.roomId, bookingId: gathering.id, ifVersion: ifVersionOf(call), standing, override };
  }
}
