import { Body, Controller, Delete, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { changedHotel, directoryQuery, hotel, hotelChanges, newHotel, pageOf } from '@roomlog/contracts';
import type { DirectoryQuery, Hotel, HotelChanges, NewHotel, Page } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { Gives, Writes } from '../http/openapi.js';
import { pageOfDirectory, sortedById } from '../http/paging.js';
import { Problem } from '../http/problem.js';
import { Desk } from '../requests/desk.js';
import type { AnswerBody } from '../requests/replies.js';
import { SiteSettings } from '../site-settings.js';
import { Addresses } from '../subscriptions/addresses.js';

@Controller('hotels')
export class HotelsController {
  constructor(
    private readonly desk: Desk,
    private readonly directory: DirectoryView,
    private readonly lookup: Lookup,
    private readonly settings: SiteSettings,
    private readonly addresses: Addresses,
  ) {}

  @Post()
  @Access('administer')
  @Writes('Add a hotel to the chain', hotel, 201)
  createHotel(@TheCall() call: Call, @Body({ schema: newHotel }) body: NewHotel): Promise<AnswerBody> {
    call.caller.require('administer', undefined);
    this.#requireMailFor(body);
    return this.desk.ask(call, { type: 'CreateHotel', hotel: body });
  }

  @Get()
  @Access('view')
  @Gives('The hotels at which one has a role', pageOf(hotel))
  listHotels(@TheCall() { caller }: Call, @Query({ schema: directoryQuery }) query: DirectoryQuery): Page<Hotel> {
    return pageOfDirectory(sortedById(this.directory.state.hotels.values()), query, ({ id }) => caller.may('view', id));
  }

  @Get(':id')
  @Access('view')
  @Gives('One hotel', hotel)
  getHotel(@TheCall() { caller }: Call, @Param('id') id: string): Promise<Hotel> {
    return this.lookup.hotel(id, caller, 'view');
  }

  @Patch(':id')
  @Access('manage')
  @Writes(
    "Change a hotel's policy or, as an admin, its name, zone, retention or public page. Its bookings stay as they are",
    changedHotel,
  )
  async changeHotel(
    @TheCall() call: Call,
    @Param('id') hotelId: string,
    @Body({ schema: hotelChanges }) changes: HotelChanges,
  ): Promise<AnswerBody> {
    const isForAdmins =
      (changes.name ?? changes.timeZone ?? changes.retentionDays ?? changes.guestBooking) !== undefined;
    await this.lookup.hotel(hotelId, call.caller, isForAdmins ? 'administer' : 'manage');
    this.#requireMailFor(changes);
    return this.desk.ask(call, { type: 'ChangeHotel', hotelId, changes });
  }

  @Delete(':id')
  @Access('administer')
  @Writes('Retire a hotel that has no room in service', hotel)
  async retireHotel(@TheCall() call: Call, @Param('id') hotelId: string): Promise<AnswerBody> {
    call.caller.require('administer', undefined);
    await this.lookup.hotel(hotelId, call.caller, 'administer');
    return this.desk.ask(call, { type: 'RetireHotel', hotelId });
  }

  #requireMailFor({ guestBooking }: HotelChanges): void {
    if (!guestBooking || this.settings.mail || this.addresses.canMail) return;
    throw new Problem(422, 'needs-mail-server', 'Guests confirm by mail, so set up a mail server first.');
  }
}
