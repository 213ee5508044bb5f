import { Body, Controller, Delete, Param, Put } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { bookingView, draftClosedView, newDraft, type NewDraft } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { Writes } from '../http/openapi.js';
import { Desk } from '../requests/desk.js';
import type { AnswerBody } from '../requests/replies.js';
import { parsePeriod } from '../time/hotel-time.js';

@ApiTags('Bookings')
@Controller('rooms/:id/draft')
export class DraftsController {
  constructor(
    private readonly desk: Desk,
    private readonly lookup: Lookup,
    private readonly directory: DirectoryView,
  ) {}

  @Put()
  @Access('serve')
  @Writes(
    "Keep a slot for five minutes while a form is filled in. It replaces one's last draft in the room",
    bookingView,
  )
  async openDraft(
    @TheCall() call: Call,
    @Param('id') roomId: string,
    @Body({ schema: newDraft }) body: NewDraft,
  ): Promise<AnswerBody> {
    const { hotelId } = await this.lookup.room(roomId, call.caller, 'serve');
    const period = parsePeriod(body, this.directory.zoneOf(hotelId));
    const standing = call.caller.standingAt(hotelId);
    return this.desk.ask(call, { type: 'OpenDraft', roomId, standing, ...period, layout: body.layout });
  }

  @Delete()
  @Access('serve')
  @Writes("Give up one's draft in the room", draftClosedView)
  async closeDraft(@TheCall() call: Call, @Param('id') roomId: string): Promise<AnswerBody> {
    await this.lookup.room(roomId, call.caller, 'serve');
    return this.desk.ask(call, { type: 'CloseDraft', roomId });
  }
}
