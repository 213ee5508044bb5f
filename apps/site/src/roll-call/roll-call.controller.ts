import { Controller, Get, Query } from '@nestjs/common';
import { rollCallQuery, rollCallView, type RollCallQuery, type RollCallView } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { Lookup } from '../directory/lookup.js';
import { Gives } from '../http/openapi.js';
import { RollCall } from './roll-call.js';

@Controller('roll-call')
export class RollCallController {
  constructor(
    private readonly lookup: Lookup,
    private readonly rollCall: RollCall,
  ) {}

  @Get()
  @Access('serve')
  @Gives('Everyone in a building, for an evacuation. It works at a site that is cut off', rollCallView)
  async callTheRoll(
    @TheCall() { caller }: Call,
    @Query({ schema: rollCallQuery }) { hotelId }: RollCallQuery,
  ): Promise<RollCallView> {
    await this.lookup.hotel(hotelId, caller, 'serve');
    return this.rollCall.at(hotelId, caller);
  }
}
