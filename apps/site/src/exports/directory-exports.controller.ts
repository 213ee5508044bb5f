import type { Readable } from 'node:stream';
import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { freeRoomsExportQuery, roomsExportQuery, usersExportQuery } from '@roomlog/contracts';
import type { FreeRoomsExportQuery, RoomsExportQuery, UsersExportQuery } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Gives, Sends } from '../http/openapi.js';
import { pageOfDirectory, sortedById } from '../http/paging.js';
import { ListedRooms } from '../rooms/listed-rooms.js';
import { isInCharge } from '../users/charge.js';
import { roomsSheet, usersSheet } from './directory-sheets.js';
import { download, SHEET_TYPES, sheetFile } from './download.js';
import { everyPage, mapPages } from './every-page.js';

@ApiTags('Exports')
@Controller('exports')
export class DirectoryExportsController {
  constructor(
    private readonly directory: DirectoryView,
    private readonly rooms: ListedRooms,
  ) {}

  @Get('rooms')
  @Access('view')
  @Sends(200, ...SHEET_TYPES)
  @Gives('The rooms of the hotels at which one has a role, as CSV or xlsx')
  async exportRooms(
    @TheCall() { caller, reply }: Call,
    @Query({ schema: roomsExportQuery }) query: RoomsExportQuery,
  ): Promise<Readable> {
    const pages = await everyPage((paging) => this.rooms.all({ ...query, ...paging }, caller));
    return download(reply, ['rooms', query.hotelId], sheetFile(roomsSheet('Rooms', this.directory), pages, query));
  }

  @Get('free-rooms')
  @Access('view')
  @Sends(200, ...SHEET_TYPES)
  @Gives('The rooms that the caller could book for a whole period, as CSV or xlsx')
  async exportFreeRooms(
    @TheCall() { caller, reply }: Call,
    @Query({ schema: freeRoomsExportQuery }) query: FreeRoomsExportQuery,
  ): Promise<Readable> {
    const pages = await everyPage((paging) => this.rooms.free({ ...query, ...paging }, caller));
    const file = sheetFile(roomsSheet('Free rooms', this.directory), pages, query);
    return download(reply, ['free-rooms', query.hotelId, query.start.slice(0, 10)], file);
  }

  @Get('users')
  @Access('administer')
  @Sends(200, ...SHEET_TYPES)
  @Gives('The users that one looks after, as CSV or xlsx')
  async exportUsers(
    @TheCall() { caller, reply }: Call,
    @Query({ schema: usersExportQuery }) query: UsersExportQuery,
  ): Promise<Readable> {
    const people = sortedById(this.directory.people()).filter(({ roles }) => isInCharge(caller, roles));
    const pages = await everyPage((paging) => pageOfDirectory(people, { ...query, ...paging }));
    const views = mapPages(pages, (users) => users.map((user) => this.directory.viewOf(user)));
    return download(reply, ['users'], sheetFile(usersSheet(this.directory), views, query));
  }
}
