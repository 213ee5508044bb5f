import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { visitView, walkIn, type WalkIn } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { Lookup } from '../directory/lookup.js';
import { Writes } from '../http/openapi.js';
import { Desk } from '../requests/desk.js';
import type { AnswerBody } from '../requests/replies.js';
import { VisitQueries } from './visit-queries.js';

/** A site that is cut off queues all of these, and counts them in its roll call. */
@ApiTags('Visits')
@Controller('visits')
export class ReceptionController {
  constructor(
    private readonly desk: Desk,
    private readonly lookup: Lookup,
    private readonly visits: VisitQueries,
  ) {}

  @Post('walk-in')
  @Access('serve')
  @Writes('Sign in a visitor who was not expected', visitView, 201)
  async signInWalkIn(@TheCall() call: Call, @Body({ schema: walkIn }) body: WalkIn): Promise<AnswerBody> {
    const { hotelId, hostId, visitor } = body;
    await this.lookup.hotel(hotelId, call.caller, 'serve');
    if (hostId) await this.lookup.colleague(hostId, call.caller, hotelId);
    const visitId = this.desk.idFor(call, 'visit');
    return this.desk.ask(call, { type: 'ListVisitor', hotelId, visitId, terms: { hostId } }, { visitor });
  }

  @Post(':id/sign-in')
  @Access('serve')
  @Writes('Sign a visitor in. Their host is told', visitView)
  signVisitorIn(@TheCall() call: Call, @Param('id') id: string): Promise<AnswerBody> {
    return this.#sign('SignVisitorIn', id, call);
  }

  @Post(':id/sign-out')
  @Access('serve')
  @Writes('Sign a visitor out. They can come back', visitView)
  signVisitorOut(@TheCall() call: Call, @Param('id') id: string): Promise<AnswerBody> {
    return this.#sign('SignVisitorOut', id, call);
  }

  async #sign(type: 'SignVisitorIn' | 'SignVisitorOut', visitId: string, call: Call): Promise<AnswerBody> {
    const { hotelId } = await this.visits.get(visitId);
    call.caller.require('serve', hotelId);
    return this.desk.ask(call, { type, hotelId, visitId });
  }
}
