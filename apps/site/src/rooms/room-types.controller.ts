import { Body, Controller, Delete, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { directoryQuery, newRoomType, pageOf, roomType, roomTypeChanges } from '@roomlog/contracts';
import type { DirectoryQuery, NewRoomType, Page, RoomType, RoomTypeChanges } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { Gives, Writes } from '../http/openapi.js';
import { pageOfDirectory, sortedById } from '../http/paging.js';
import { Desk } from '../requests/desk.js';
import type { AnswerBody } from '../requests/replies.js';

/** Every hotel shares the types, so changing one takes a role across the chain. */
@Controller('room-types')
export class RoomTypesController {
  constructor(
    private readonly desk: Desk,
    private readonly directory: DirectoryView,
    private readonly lookup: Lookup,
  ) {}

  @Post()
  @Access('manage')
  @Writes('Add a room type', roomType, 201)
  createRoomType(@TheCall() call: Call, @Body({ schema: newRoomType }) body: NewRoomType): Promise<AnswerBody> {
    call.caller.require('manage', undefined);
    return this.desk.ask(call, { type: 'CreateRoomType', roomType: body });
  }

  @Get()
  @Access('view')
  @Gives("The chain's room types", pageOf(roomType))
  listRoomTypes(@Query({ schema: directoryQuery }) query: DirectoryQuery): Page<RoomType> {
    return pageOfDirectory(sortedById(this.directory.state.roomTypes.values()), query);
  }

  @Get(':id')
  @Access('view')
  @Gives('One room type', roomType)
  getRoomType(@Param('id') id: string): Promise<RoomType> {
    return this.lookup.roomType(id);
  }

  @Patch(':id')
  @Access('manage')
  @Writes('Rename a room type', roomType)
  async changeRoomType(
    @TheCall() call: Call,
    @Param('id') typeId: string,
    @Body({ schema: roomTypeChanges }) changes: RoomTypeChanges,
  ): Promise<AnswerBody> {
    call.caller.require('manage', undefined);
    await this.lookup.roomType(typeId);
    return this.desk.ask(call, { type: 'ChangeRoomType', typeId, changes });
  }

  @Delete(':id')
  @Access('manage')
  @Writes('Retire a type that no room in service has', roomType)
  async retireRoomType(@TheCall() call: Call, @Param('id') typeId: string): Promise<AnswerBody> {
    call.caller.require('manage', undefined);
    await this.lookup.roomType(typeId);
    return this.desk.ask(call, { type: 'RetireRoomType', typeId });
  }
}
