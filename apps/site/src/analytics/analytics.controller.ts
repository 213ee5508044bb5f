import type { Readable } from 'node:stream';
import { Controller, Get, Query } from '@nestjs/common';
import {
  analytics,
  analyticsExportQuery,
  analyticsQuery,
  pageOf,
  roomFigures,
  utilisationQuery,
} from '@roomlog/contracts';
import type {
  Analytics,
  AnalyticsExportQuery,
  AnalyticsQuery,
  Hotel,
  Page,
  RoomFigures,
  UtilisationQuery,
} from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import type { Caller } from '../access/caller.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { download, SHEET_TYPES } from '../exports/download.js';
import { Gives, Sends } from '../http/openapi.js';
import { sortedById } from '../http/paging.js';
import { Analyst } from './analyst.js';
import { analyticsFile } from './analytics-sheets.js';

@Controller()
export class AnalyticsController {
  constructor(
    private readonly lookup: Lookup,
    private readonly directory: DirectoryView,
    private readonly analyst: Analyst,
  ) {}

  @Get('analytics')
  @Access('audit')
  @Gives('How rooms were used in a period, and what was turned away', analytics)
  getAnalytics(
    @TheCall() { caller }: Call,
    @Query({ schema: analyticsQuery }) query: AnalyticsQuery,
  ): Promise<Analytics> {
    return this.#analyse(query, caller);
  }

  @Get('analytics/utilisation')
  @Access('audit')
  @Gives('The same figures, room by room', pageOf(roomFigures))
  async listUtilisation(
    @TheCall() { caller }: Call,
    @Query({ schema: utilisationQuery }) query: UtilisationQuery,
  ): Promise<Page<RoomFigures>> {
    return this.analyst.pageOf(await this.#hotelsOf(query, caller), query);
  }

  @Get('exports/analytics')
  @Access('audit')
  @Sends(200, ...SHEET_TYPES)
  @Gives('One of its tables, as CSV or xlsx')
  async exportAnalytics(
    @TheCall() { caller, reply }: Call,
    @Query({ schema: analyticsExportQuery }) query: AnalyticsExportQuery,
  ): Promise<Readable> {
    const name = ['analytics', query.table, query.hotelId, query.from.slice(0, 10)];
    return download(reply, name, analyticsFile(await this.#analyse(query, caller), query));
  }

  async #analyse(query: AnalyticsQuery, caller: Caller): Promise<Analytics> {
    return this.analyst.of(await this.#hotelsOf(query, caller), query);
  }

  async #hotelsOf({ hotelId }: AnalyticsQuery, caller: Caller): Promise<Hotel[]> {
    return hotelId
      ? [await this.lookup.hotel(hotelId, caller, 'audit')]
      : sortedById(this.directory.state.hotels.values()).filter(({ id }) => caller.may('audit', id));
  }
}
