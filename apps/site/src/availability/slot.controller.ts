import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { slotCheck, slotQuery, type SlotCheck, type SlotQuery } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { BookingQueries } from '../bookings/booking-queries.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { Gives } from '../http/openapi.js';
import { problemOf } from '../requests/refusals.js';
import { formatPeriod, parsePeriod } from '../time/hotel-time.js';
import { Availability } from './availability.js';

@ApiTags('Availability')
@Controller('availability/slot')
export class SlotController {
  constructor(
    private readonly availability: Availability,
    private readonly directory: DirectoryView,
    private readonly lookup: Lookup,
    private readonly bookings: BookingQueries,
  ) {}

  @Get()
  @Access('view')
  @Gives('Whether a booking holds a room for part of a period and, if so, the alternatives', slotCheck)
  async checkSlot(@TheCall() { caller }: Call, @Query({ schema: slotQuery }) query: SlotQuery): Promise<SlotCheck> {
    const room = await this.lookup.room(query.roomId, caller, 'view');
    const zone = this.directory.zoneOf(room.hotelId);
    const claim = { ...parsePeriod(query, zone), roomId: room.id, layout: query.layout };
    if (claim.end <= claim.start) throw problemOf({ reason: 'empty-period' });
    const [old] = query.bookingId === undefined ? [] : await this.bookings.withIds([query.bookingId]);
    const asking = { ...caller.askingAt(room.hotelId), old: old?.hotelId === room.hotelId ? old : undefined };
    const clash = this.availability.clash(claim, asking);
    if (!clash) return { clash: null, alternatives: [] };
    return {
      clash: { bookingId: clash.id, ...formatPeriod(clash, zone) },
      alternatives: this.availability.alternatives(room, claim, asking),
    };
  }
}
