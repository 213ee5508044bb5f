import { Controller, Get, Query } from '@nestjs/common';
import {
  availabilityQuery,
  pageOf,
  roomView,
  type AvailabilityQuery,
  type Page,
  type RoomView,
} from '@roomlog/contracts';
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
  findFreeRooms(
    @TheCall() { caller }: Call,
    @Query({ schema: availabilityQuery }) query: AvailabilityQuery,
  ): Promise<Page<RoomView>> {
    return this.rooms.free(query, caller);
  }
}
