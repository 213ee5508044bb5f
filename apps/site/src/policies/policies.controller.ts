import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import {
  conflict,
  hotelChanges,
  hotelPageQuery,
  pageOf,
  policyInForce,
  roomChanges,
  touched,
} from '@roomlog/contracts';
import type {
  Conflict,
  HotelChanges,
  HotelPageQuery,
  Page,
  PolicyInForce,
  RoomChanges,
  Touched,
} from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { Gives } from '../http/openapi.js';
import { pageByStart } from '../http/paging.js';
import { Conflicts } from './conflicts.js';

@ApiTags('Policies')
@Controller()
export class PoliciesController {
  constructor(
    private readonly lookup: Lookup,
    private readonly directory: DirectoryView,
    private readonly conflicts: Conflicts,
  ) {}

  @Get('rooms/:id/policy')
  @Access('view')
  @Gives("The policy in force in a room: its own, then its hotel's, then the defaults", policyInForce)
  async getRoomPolicy(@TheCall() { caller }: Call, @Param('id') id: string): Promise<PolicyInForce> {
    return this.directory.rulesOf(await this.lookup.room(id, caller, 'view')).policy;
  }

  @Post('rooms/:id/preview')
  @Access('manage')
  @Gives('The bookings that a change to a room would touch. Nothing is changed', touched)
  async previewRoomChange(
    @TheCall() { caller }: Call,
    @Param('id') roomId: string,
    @Body({ schema: roomChanges }) changes: RoomChanges,
  ): Promise<Touched> {
    await this.lookup.room(roomId, caller, 'manage');
    return this.conflicts.before({ type: 'ChangeRoom', roomId, changes }, caller);
  }

  @Post('hotels/:id/preview')
  @Access('manage')
  @Gives('The bookings that a change to a hotel would touch. Nothing is changed', touched)
  async previewHotelChange(
    @TheCall() { caller }: Call,
    @Param('id') hotelId: string,
    @Body({ schema: hotelChanges }) changes: HotelChanges,
  ): Promise<Touched> {
    await this.lookup.hotel(hotelId, caller, 'manage');
    return this.conflicts.before({ type: 'ChangeHotel', hotelId, changes }, caller);
  }

  @Get('conflicts')
  @Access('serve')
  @Gives("The bookings to come that run into today's closures, opening hours, seats or buffers", pageOf(conflict))
  async listConflicts(
    @TheCall() { caller }: Call,
    @Query({ schema: hotelPageQuery }) query: HotelPageQuery,
  ): Promise<Page<Conflict>> {
    await this.lookup.hotel(query.hotelId, caller, 'serve');
    await this.lookup.filters(query, caller);
    const rooms = this.directory.rooms(query.hotelId).filter(({ id }) => (query.roomId ?? id) === id);
    const { items, next } = pageByStart(await this.conflicts.standing(rooms), query, ({ entry }) => entry);
    return { items: await this.conflicts.viewsOf(items, caller), next };
  }
}
