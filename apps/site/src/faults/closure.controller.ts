import { Body, Controller, Delete, Param, Put } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import {
  faultClosure,
  faultView,
  MAX_CLOSURES,
  type Closure,
  type FaultClosure,
  type FaultView,
} from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { Writes } from '../http/openapi.js';
import { invalid, Problem } from '../http/problem.js';
import { Positions } from '../replica/positions.js';
import { Desk } from '../requests/desk.js';
import { formatTime, parseTime } from '../time/hotel-time.js';
import { closureNameOf } from './fault-closure.js';
import { FaultQueries } from './fault-queries.js';
import { FaultViews } from './fault-views.js';

@ApiTags('Faults')
@Controller('faults/:id/closure')
export class ClosureController {
  constructor(
    private readonly desk: Desk,
    private readonly lookup: Lookup,
    private readonly directory: DirectoryView,
    private readonly positions: Positions,
    private readonly faults: FaultQueries,
    private readonly views: FaultViews,
  ) {}

  @Put()
  @Access('manage')
  @Writes('Close the room from when the fault was reported. Its bookings stay until they are relocated', faultView)
  closeForFault(
    @TheCall() call: Call,
    @Param('id') id: string,
    @Body({ schema: faultClosure }) { until }: FaultClosure,
  ): Promise<FaultView> {
    return this.#set(call, id, until);
  }

  @Delete()
  @Access('manage')
  @Writes('Open the room again', faultView)
  openAfterFault(@TheCall() call: Call, @Param('id') id: string): Promise<FaultView> {
    return this.#set(call, id, undefined);
  }

  async #set(call: Call, id: string, until: string | undefined): Promise<FaultView> {
    const fault = await this.faults.get(id);
    // The closures are sent whole, so one that another site has just added must be here.
    await this.positions.catchUp();
    const room = await this.lookup.room(fault.roomId, call.caller, 'manage');
    const zone = this.directory.zoneOf(room.hotelId);
    const name = closureNameOf(fault);
    const closures: Closure[] = room.policy?.closures?.filter((closure) => closure.name !== name) ?? [];
    if (until !== undefined) {
      const onTheClock = (instant: number): string => formatTime(instant, zone).slice(0, 16);
      const end = onTheClock(parseTime(until, zone, 'until'));
      if (end <= onTheClock(Date.now())) throw invalid({ field: 'until', message: 'must be still to come' });
      if (closures.push({ name, start: onTheClock(fault.reportedAt), end }) > MAX_CLOSURES)
        throw new Problem(
          409,
          'too-many-closures',
          `A room can have ${MAX_CLOSURES} closures. Remove an old one first.`,
        );
    }
    await this.desk.ask(call, { type: 'ChangeRoom', roomId: room.id, changes: { policy: { closures } } });
    return this.views.viewOf(fault, call.caller);
  }
}
