import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { daySheet, daySheetQuery, newPrinting, printingView } from '@roomlog/contracts';
import type { DaySheet, DaySheetQuery, NewPrinting } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { Lookup } from '../directory/lookup.js';
import { Gives, Writes } from '../http/openapi.js';
import { Positions } from '../replica/positions.js';
import { Desk } from '../requests/desk.js';
import type { AnswerBody } from '../requests/replies.js';
import { DaySheets } from './day-sheets.js';

@Controller('day-sheet')
export class DaySheetController {
  constructor(
    private readonly desk: Desk,
    private readonly lookup: Lookup,
    private readonly positions: Positions,
    private readonly sheets: DaySheets,
  ) {}

  @Get()
  @Access('serve')
  @Gives("A hotel's set-ups and turn-rounds on a day, and what has changed since they were last printed", daySheet)
  async getDaySheet(
    @TheCall() { caller }: Call,
    @Query({ schema: daySheetQuery }) query: DaySheetQuery,
  ): Promise<DaySheet> {
    await this.lookup.hotel(query.hotelId, caller, 'serve');
    return this.sheets.of(query);
  }

  @Post('printings')
  @Access('serve')
  @Writes('Say that a sheet was printed. Changes count from its position', printingView, 201)
  async notePrinting(@TheCall() call: Call, @Body({ schema: newPrinting }) body: NewPrinting): Promise<AnswerBody> {
    const { hotelId, date, position } = body;
    await this.lookup.hotel(hotelId, call.caller, 'serve');
    const through = this.positions.parse(position, 'position');
    // One from the future would hide every change until then.
    await this.positions.reach(through);
    return this.desk.ask(call, { type: 'NoteSheetPrinted', hotelId, date, through });
  }
}
