import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { equipmentQuery, freeEquipment, pageOf } from '@roomlog/contracts';
import type { EquipmentQuery, FreeEquipment, Page } from '@roomlog/contracts';
import { peakUse } from '@roomlog/domain';
import { Access, TheCall, type Call } from '../access/access.js';
import { Lookup } from '../directory/lookup.js';
import { Gives } from '../http/openapi.js';
import { problemOf } from '../requests/refusals.js';
import { parsePeriod } from '../time/hotel-time.js';
import { Diaries } from './diaries.js';

@ApiTags('Availability')
@Controller('availability/equipment')
export class EquipmentController {
  constructor(
    private readonly lookup: Lookup,
    private readonly diaries: Diaries,
  ) {}

  @Get()
  @Access('view')
  @Gives("How many of each item of a hotel's equipment are free for a whole period", pageOf(freeEquipment))
  async countFreeEquipment(
    @TheCall() { caller }: Call,
    @Query({ schema: equipmentQuery }) query: EquipmentQuery,
  ): Promise<Page<FreeEquipment>> {
    const { id: hotelId, timeZone, equipment = [] } = await this.lookup.hotel(query.hotelId, caller, 'view');
    const period = parsePeriod(query, timeZone);
    if (period.end <= period.start) throw problemOf({ reason: 'empty-period' });
    const own = query.bookingId?.toUpperCase();
    const others = this.diaries.survey({ hotelId }, period).filter(({ id }) => id !== own);
    const items = equipment.map((item) => ({
      ...item,
      free: Math.max(0, item.count - peakUse(others, item.id, period)),
    }));
    return { items, next: null };
  }
}
