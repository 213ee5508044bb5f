import { Body, Controller, Delete, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { changedRoom, newRoom, pageOf, roomChanges, roomsQuery, roomView } from '@roomlog/contracts';
import type { NewRoom, Page, RoomChanges, RoomsQuery, RoomView } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { Lookup } from '../directory/lookup.js';
import { Gives, Writes } from '../http/openapi.js';
import { RoomAddresses } from '../mailbox/room-addresses.js';
import { Desk } from '../requests/desk.js';
import type { AnswerBody } from '../requests/replies.js';
import { ListedRooms } from './listed-rooms.js';
import { viewOfRoom } from './room-view.js';

@Controller('rooms')
export class RoomsController {
  constructor(
    private readonly desk: Desk,
    private readonly listed: ListedRooms,
    private readonly lookup: Lookup,
    private readonly addresses: RoomAddresses,
  ) {}

  @Post()
  @Access('manage')
  @Writes('Add a room. It can be booked at any site once this answers', roomView, 201)
  createRoom(@TheCall() call: Call, @Body({ schema: newRoom }) body: NewRoom): Promise<AnswerBody> {
    call.caller.require('manage', body.hotelId);
    return this.desk.ask(call, { type: 'CreateRoom', room: body });
  }

  @Get()
  @Access('view')
  @Gives('The rooms of the hotels at which one has a role', pageOf(roomView))
  listRooms(@TheCall() { caller }: Call, @Query({ schema: roomsQuery }) query: RoomsQuery): Promise<Page<RoomView>> {
    return this.listed.all(query, caller);
  }

  @Get(':id')
  @Access('view')
  @Gives('One room', roomView)
  async getRoom(@TheCall() { caller }: Call, @Param('id') id: string): Promise<RoomView> {
    return viewOfRoom(await this.lookup.room(id, caller, 'view'), this.addresses);
  }

  @Patch(':id')
  @Access('manage')
  @Writes("Change a room's details, buffers, layouts or policy. Its bookings stay as they are", changedRoom)
  async changeRoom(
    @TheCall() call: Call,
    @Param('id') roomId: string,
    @Body({ schema: roomChanges }) changes: RoomChanges,
  ): Promise<AnswerBody> {
    await this.lookup.room(roomId, call.caller, 'manage');
    return this.desk.ask(call, { type: 'ChangeRoom', roomId, changes });
  }

  @Delete(':id')
  @Access('manage')
  @Writes('Retire a room. If it has future bookings, the answer is 409 and lists them', roomView)
  async retireRoom(@TheCall() call: Call, @Param('id') roomId: string): Promise<AnswerBody> {
    await this.lookup.room(roomId, call.caller, 'manage');
    return this.desk.ask(call, { type: 'RetireRoom', roomId });
  }
}
