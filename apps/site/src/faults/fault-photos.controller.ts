import { Controller, Delete, Get, Param, Put } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { faultView } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { seesAllOfFault } from '../access/privacy.js';
import { Gives, Revises, Sends } from '../http/openapi.js';
import { PHOTO } from '../pictures/picture-encoder.js';
import { Pictures, TakesPicture } from '../pictures/pictures.js';
import { Desk } from '../requests/desk.js';
import type { AnswerBody } from '../requests/replies.js';
import { FaultQueries } from './fault-queries.js';
import { targetOf } from './target.js';

/** For staff, a fault's reporter and its assignee. */
@ApiTags('Faults')
@Controller('faults/:id/photo')
export class FaultPhotosController {
  constructor(
    private readonly desk: Desk,
    private readonly faults: FaultQueries,
    private readonly pictures: Pictures,
  ) {}

  @Put()
  @Access('book')
  @Revises("Set a fault's photo. Any earlier one is erased", faultView)
  @TakesPicture()
  async setFaultPhoto(@TheCall() call: Call, @Param('id') id: string): Promise<AnswerBody> {
    const fault = await this.faults.get(id);
    const target = targetOf(fault, call, fault.reportedBy, fault.assignedTo);
    const { photo } = await this.pictures.uploadedIn(call, PHOTO);
    return this.desk.ask(call, { type: 'SetFaultPhoto', ...target }, { photo });
  }

  @Get()
  @Access('view')
  @Gives("A fault's photo")
  @Sends(200, 'image/webp')
  async getFaultPhoto(@TheCall() { caller, reply }: Call, @Param('id') id: string): Promise<Buffer> {
    const fault = await this.faults.get(id);
    if (!seesAllOfFault(caller, fault)) caller.require('serve', fault.hotelId);
    return this.pictures.send(reply, fault.values.photo, id);
  }

  @Delete()
  @Access('book')
  @Revises("Erase a fault's photo", faultView)
  async removeFaultPhoto(@TheCall() call: Call, @Param('id') id: string): Promise<AnswerBody> {
    const fault = await this.faults.get(id);
    return this.desk.ask(call, {
      type: 'RemoveFaultPhoto',
      ...targetOf(fault, call, fault.reportedBy, fault.assignedTo),
    });
  }
}
