import { Body, Controller, Get, Put, Query } from '@nestjs/common';
import { deskSharing, desksQuery, deskView, pageOf } from '@roomlog/contracts';
import type { DeskSharing, DesksQuery, DeskView, Page } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { Lookup } from '../directory/lookup.js';
import { Gives, Writes } from '../http/openapi.js';
import { Desk } from '../requests/desk.js';
import { Seating } from './seating.js';

/** A desk is made as a room is, and booked as one. */
@Controller()
export class DesksController {
  constructor(
    private readonly frontDesk: Desk,
    private readonly lookup: Lookup,
    private readonly seating: Seating,
  ) {}

  @Get('desks')
  @Access('view')
  @Gives("A hotel's desks on a day: each half's times, whether it is free, and who sits there", pageOf(deskView))
  async listDesks(
    @TheCall() { caller }: Call,
    @Query({ schema: desksQuery }) query: DesksQuery,
  ): Promise<Page<DeskView>> {
    await this.lookup.hotel(query.hotelId, caller, 'view');
    return this.seating.page(query, caller);
  }

  @Get('sessions/current/desk')
  @Access('signed-in')
  @Gives('Whether colleagues may see where one sits. At first they may not', deskSharing)
  getDeskSharing(@TheCall() { caller }: Call): DeskSharing {
    return { shares: caller.user.sharesDesk ?? false };
  }

  @Put('sessions/current/desk')
  @Access('signed-in')
  @Writes('Allow that, or stop it', deskSharing)
  async setDeskSharing(@TheCall() call: Call, @Body({ schema: deskSharing }) body: DeskSharing): Promise<DeskSharing> {
    call.caller.requirePerson();
    await this.frontDesk.ask(call, { type: 'ChangeUser', userId: call.caller.id, sharesDesk: body.shares });
    return body;
  }
}
