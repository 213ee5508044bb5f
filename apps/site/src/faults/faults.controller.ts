import { Body, Controller, Get, Param, Patch, Post, Query } from '@nestjs/common';
import {
  faultAssignment,
  faultRating,
  faultRemedy,
  faultsQuery,
  faultView,
  newFault,
  pageOf,
} from '@roomlog/contracts';
import type { FaultAssignment, FaultRating, FaultRemedy, FaultsQuery } from '@roomlog/contracts';
import type { FaultView, NewFault, Page, Room } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { Gives, Revises, Writes } from '../http/openapi.js';
import { invalid } from '../http/problem.js';
import { Desk } from '../requests/desk.js';
import type { AnswerBody } from '../requests/replies.js';
import { FaultQueries } from './fault-queries.js';
import { FaultViews } from './fault-views.js';
import { targetOf } from './target.js';

@Controller('faults')
export class FaultsController {
  constructor(
    private readonly desk: Desk,
    private readonly lookup: Lookup,
    private readonly directory: DirectoryView,
    private readonly faults: FaultQueries,
    private readonly views: FaultViews,
  ) {}

  @Post()
  @Access('book')
  @Writes('Report a fault in a room or its equipment', faultView, 201)
  async reportFault(@TheCall() call: Call, @Body({ schema: newFault }) body: NewFault): Promise<AnswerBody> {
    const { roomId, description: note, severe = false } = body;
    const room = await this.lookup.room(roomId, call.caller, 'book');
    const item = body.item && this.#itemOf(room, body.item);
    return this.desk.ask(call, { type: 'ReportFault', roomId, item, severe }, { note });
  }

  @Get()
  @Access('view')
  @Gives('Faults, newest first. By default those that are not fixed', pageOf(faultView))
  async listFaults(
    @TheCall() { caller }: Call,
    @Query({ schema: faultsQuery }) query: FaultsQuery,
  ): Promise<Page<FaultView>> {
    await this.lookup.filters(query, caller);
    const { hotels, rooms } = this.directory.state;
    const named = query.hotelId ?? rooms.get(query.roomId ?? '')?.hotelId;
    const hotelIds = named ? [named] : [...hotels.keys()].filter((id) => caller.may('view', id));
    const { items, next } = await this.faults.page(hotelIds, query);
    return { items: await this.views.viewsOf(items, caller), next };
  }

  @Get(':id')
  @Access('view')
  @Gives('One fault', faultView)
  async getFault(@TheCall() { caller }: Call, @Param('id') id: string): Promise<FaultView> {
    const fault = await this.faults.get(id);
    caller.require('view', fault.hotelId);
    return this.views.viewOf(fault, caller);
  }

  @Patch(':id')
  @Access('serve')
  @Revises('Say whether a fault is severe', faultView)
  async rateFault(
    @TheCall() call: Call,
    @Param('id') id: string,
    @Body({ schema: faultRating }) { severe }: FaultRating,
  ): Promise<AnswerBody> {
    return this.desk.ask(call, { type: 'RateFault', ...targetOf(await this.faults.get(id), call), severe });
  }

  @Post(':id/assign')
  @Access('serve')
  @Revises('Give a fault to a user, who is told, or with null to nobody', faultView)
  async assignFault(
    @TheCall() call: Call,
    @Param('id') id: string,
    @Body({ schema: faultAssignment }) { to }: FaultAssignment,
  ): Promise<AnswerBody> {
    const fault = await this.faults.get(id);
    if (to) await this.lookup.colleague(to, call.caller, fault.hotelId);
    return this.desk.ask(call, { type: 'AssignFault', ...targetOf(fault, call), to });
  }

  @Post(':id/fix')
  @Access('book')
  @Revises('Say that a fault is fixed. For staff and its assignee', faultView)
  async fixFault(
    @TheCall() call: Call,
    @Param('id') id: string,
    @Body({ schema: faultRemedy.default({}) }) { remedy }: FaultRemedy,
  ): Promise<AnswerBody> {
    const fault = await this.faults.get(id);
    const request = {
      type: 'FixFault',
      ...targetOf(fault, call, fault.assignedTo),
      withNote: Boolean(remedy),
    } as const;
    return this.desk.ask(call, request, { note: remedy || undefined });
  }

  @Post(':id/reopen')
  @Access('book')
  @Revises('Say that it is not fixed after all. For staff and its reporter', faultView)
  async reopenFault(@TheCall() call: Call, @Param('id') id: string): Promise<AnswerBody> {
    const fault = await this.faults.get(id);
    return this.desk.ask(call, { type: 'ReopenFault', ...targetOf(fault, call, fault.reportedBy) });
  }

  /** It stays in the log for good, so it must be the hotel's word and not a user's. */
  #itemOf({ amenities = [], hotelId }: Room, typed: string): string {
    const known = [
      ...amenities,
      ...(this.directory.state.hotels.get(hotelId)?.equipment ?? []).map(({ name }) => name),
    ];
    const item = known.find((name) => name.toLowerCase() === typed.toLowerCase());
    if (item) return item;
    const choice = known.length > 0 ? `must be one of ${known.join(', ')}` : 'must be left out, as the room has none';
    throw invalid({ field: 'item', message: `${choice}. Name anything else in the description` });
  }
}
