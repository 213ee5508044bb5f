import type { Readable } from 'node:stream';
import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { CALENDAR_TYPE, eventOf, writeCalendar } from '@roomlog/calendar';
import { bookingsExportQuery, bookingsFormat } from '@roomlog/contracts';
import type { BookingsExportQuery, BookingsFormat, BookingView } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import type { Caller } from '../access/caller.js';
import { BookingQueries } from '../bookings/booking-queries.js';
import { BookingViews } from '../bookings/booking-views.js';
import { ListedBookings } from '../bookings/listed-bookings.js';
import { isPrivateNow } from '../bookings/notices.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { imprintOf } from '../feeds/imprint.js';
import { visiblePartsOf } from '../gatherings/parts.js';
import { Gives, Sends } from '../http/openapi.js';
import { notFound } from '../requests/refusals.js';
import { bookingsSheet } from './bookings-sheet.js';
import { download, SHEET_TYPES, sheetFile, type ExportFile } from './download.js';
import { everyPage, mapPages } from './every-page.js';

type BookingPages = AsyncIterable<BookingView[]> | BookingView[][];

const STILL_WANTED = { status: 'live,requested,waiting', order: 'asc' } as const;

@ApiTags('Exports')
@Controller('exports/bookings')
export class BookingExportsController {
  constructor(
    private readonly directory: DirectoryView,
    private readonly lookup: Lookup,
    private readonly listed: ListedBookings,
    private readonly bookings: BookingQueries,
    private readonly views: BookingViews,
  ) {}

  @Get()
  @Access('view')
  @Sends(200, ...SHEET_TYPES, 'text/calendar')
  @Gives('All the bookings of a list, as CSV, xlsx or iCalendar')
  async exportBookings(
    @TheCall() { caller, reply }: Call,
    @Query({ schema: bookingsExportQuery }) query: BookingsExportQuery,
  ): Promise<Readable> {
    const { typeId, hotelId, roomId, seriesId, eventId, from } = query;
    await this.lookup.filters(query, caller);
    const pages = await everyPage((paging) => this.listed.page({ ...query, ...paging }, caller));
    const isOfType = (booking: BookingView): boolean =>
      !typeId || this.directory.state.rooms.get(booking.roomId)?.typeId === typeId;
    const wanted = mapPages(pages, (bookings) => bookings.filter(isOfType));
    const name = ['bookings', eventId ?? seriesId ?? roomId ?? hotelId, from?.slice(0, 10)];
    return download(reply, name, this.#fileOf(wanted, query));
  }

  @Get(':id')
  @Access('view')
  @Sends(200, ...SHEET_TYPES, 'text/calendar')
  @Gives('One booking, or what stands of a series or an event, as CSV, xlsx or iCalendar')
  async exportBooking(
    @TheCall() { caller, reply }: Call,
    @Param('id') id: string,
    @Query({ schema: bookingsFormat }) format: BookingsFormat,
  ): Promise<Readable> {
    return download(reply, ['booking', id.toUpperCase()], this.#fileOf(await this.#named(id, caller), format));
  }

  async #named(id: string, caller: Caller): Promise<BookingPages> {
    const named = await this.bookings.find(id);
    if (!named) throw notFound('booking', id);
    if ('gathering' in named) visiblePartsOf(named, caller);
    else caller.require('view', named.booking.hotelId);
    if ('gathering' in named || named.whole) {
      const within = 'gathering' in named ? { eventId: id } : { seriesId: id };
      return everyPage((paging) => this.listed.page({ ...STILL_WANTED, ...within, ...paging }, caller));
    }
    const booking = { ...named.booking, private: isPrivateNow(named.booking) };
    return [[this.views.viewOf(booking, await this.views.valuesOf([booking]), caller)]];
  }

  #fileOf(pages: BookingPages, { format, separator }: BookingsFormat): ExportFile {
    if (format !== 'ics') return sheetFile(bookingsSheet(this.directory), pages, { format, separator });
    const imprint = imprintOf(this.directory);
    const events = mapPages(pages, (bookings) => bookings.map((booking) => eventOf(booking, imprint)));
    // With a name, Outlook would open it as a calendar of its own.
    return { type: CALENDAR_TYPE, extension: format, content: writeCalendar({}, events) };
  }
}
