import { Body, Controller, Delete, Get, Param, Patch, Post, Put, Query } from '@nestjs/common';
import { floorChanges, floorsQuery, floorView, newFloor, pageOf, spacesQuery, spaceView } from '@roomlog/contracts';
import type { FloorChanges, FloorsQuery, FloorView, NewFloor, Page, SpacesQuery, SpaceView } from '@roomlog/contracts';
import { flawInLength } from '@roomlog/domain';
import { Access, TheCall, type Call } from '../access/access.js';
import { requireChanges } from '../bookings/orders.js';
import { ifVersionOf } from '../bookings/target.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { Gives, Revises, Sends, Writes } from '../http/openapi.js';
import { PLAN } from '../pictures/picture-encoder.js';
import { Pictures, TakesPicture } from '../pictures/pictures.js';
import { Desk } from '../requests/desk.js';
import { problemOf } from '../requests/refusals.js';
import type { AnswerBody } from '../requests/replies.js';
import { parsePeriod } from '../time/hotel-time.js';
import { viewOfFloor } from './floor-view.js';
import { Floors } from './floors.js';
import { Spaces } from './spaces.js';

@Controller('floors')
export class FloorsController {
  constructor(
    private readonly desk: Desk,
    private readonly lookup: Lookup,
    private readonly directory: DirectoryView,
    private readonly floors: Floors,
    private readonly spaces: Spaces,
    private readonly pictures: Pictures,
  ) {}

  @Post()
  @Access('manage')
  @Writes('Add a floor', floorView, 201)
  createFloor(@TheCall() call: Call, @Body({ schema: newFloor }) { hotelId, ...terms }: NewFloor): Promise<AnswerBody> {
    call.caller.require('manage', hotelId);
    return this.desk.ask(call, { type: 'CreateFloor', hotelId, terms });
  }

  @Get()
  @Access('view')
  @Gives("A hotel's floors, from the lowest", pageOf(floorView))
  async listFloors(
    @TheCall() { caller }: Call,
    @Query({ schema: floorsQuery }) { hotelId }: FloorsQuery,
  ): Promise<Page<FloorView>> {
    await this.lookup.hotel(hotelId, caller, 'view');
    return { items: this.floors.at(hotelId).map(viewOfFloor), next: null };
  }

  @Get(':id')
  @Access('view')
  @Gives('One floor', floorView)
  async getFloor(@TheCall() { caller }: Call, @Param('id') id: string): Promise<FloorView> {
    return viewOfFloor(await this.floors.get(id, caller, 'view'));
  }

  @Patch(':id')
  @Access('manage')
  @Revises('Rename a floor, or draw its rooms and desks', floorView)
  async changeFloor(
    @TheCall() call: Call,
    @Param('id') floorId: string,
    @Body({ schema: floorChanges }) changes: FloorChanges,
  ): Promise<AnswerBody> {
    await this.floors.get(floorId, call.caller, 'manage');
    requireChanges(changes);
    return this.desk.ask(call, { type: 'ChangeFloor', floorId, ifVersion: ifVersionOf(call), changes });
  }

  @Delete(':id')
  @Access('manage')
  @Writes('Remove a floor and its plan. Its rooms stay', floorView)
  async removeFloor(@TheCall() call: Call, @Param('id') floorId: string): Promise<AnswerBody> {
    await this.floors.get(floorId, call.caller, 'manage');
    return this.desk.ask(call, { type: 'RemoveFloor', floorId });
  }

  @Put(':id/plan')
  @Access('manage')
  @Writes("Upload a floor's plan. It is re-encoded to fit one record, and the outlines stay", floorView)
  @TakesPicture()
  async setPlan(@TheCall() call: Call, @Param('id') floorId: string): Promise<AnswerBody> {
    await this.floors.get(floorId, call.caller, 'manage');
    const { id, width, height, photo } = await this.pictures.uploadedIn(call, PLAN);
    return this.desk.ask(call, { type: 'SetFloorPlan', floorId, plan: { id, width, height } }, { photo });
  }

  @Get(':id/plan')
  @Access('view')
  @Gives("A floor's plan")
  @Sends(200, 'image/webp')
  async getPlan(@TheCall() { caller, reply }: Call, @Param('id') id: string): Promise<Buffer> {
    const { plan } = await this.floors.get(id, caller, 'view');
    return this.pictures.send(reply, plan?.value, id);
  }

  @Get(':id/spaces')
  @Access('view')
  @Gives("Which of a floor's rooms and desks are free for a period", pageOf(spaceView))
  async listSpaces(
    @TheCall() { caller }: Call,
    @Param('id') id: string,
    @Query({ schema: spacesQuery }) query: SpacesQuery,
  ): Promise<Page<SpaceView>> {
    const floor = await this.floors.get(id, caller, 'view');
    const period = parsePeriod(query, this.directory.zoneOf(floor.hotelId));
    const flaw = flawInLength(period);
    if (flaw) throw problemOf(flaw);
    return { items: this.spaces.on(floor, period), next: null };
  }
}
