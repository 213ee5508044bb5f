import { Controller, Get, Header, Query } from '@nestjs/common';
import { availabilityQuery, pageOf, roomView, type AvailabilityQuery } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { Gives } from '../http/openapi.js';
import { ListedRooms } from '../rooms/listed-rooms.js';

@Controller('availability')
export class AvailabilityController {
  constructor(private readonly rooms: ListedRooms) {}

  @Get()
  @Access('view')
  @Gives(
    "The rooms that the caller could book for a whole period. Without offsets it is each hotel's own time",
    pageOf(roomView),
  )
  @Header('content-type', 'application/json; charset=utf-8')
  findFreeRooms(
    @TheCall() { caller }: Call,
    @Query({ schema: availabilityQuery }) query: AvailabilityQuery,
  ): Promise<Buffer> {
    return this.rooms.freeAsJson(query, caller);
  }
}
