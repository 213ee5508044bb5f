import { Readable } from 'node:stream';
import { Controller, Get, Param, Req, Res } from '@nestjs/common';
import { ApiHeader, ApiResponse } from '@nestjs/swagger';
import { CALENDAR_TYPE } from '@roomlog/calendar';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Access, headerOf } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Gives, Refuses, Sends } from '../http/openapi.js';
import { Problem } from '../http/problem.js';
import { Positions } from '../replica/positions.js';
import { Editions } from './editions.js';
import { opens } from './feed-link.js';

const HEADERS = {
  'cache-control': 'private, no-cache',
  'x-content-type-options': 'nosniff',
  'x-robots-tag': 'noindex',
};

/** By the weak comparison of RFC 9110. */
function isAmong(etag: string, tags = ''): boolean {
  return tags.split(',').some((tag) => ['*', etag, etag.slice('W/'.length)].includes(tag.trim()));
}

/** What calendar programs read. The URL is all the authority there is. */
@Controller('feeds')
export class CalendarController {
  constructor(
    private readonly directory: DirectoryView,
    private readonly positions: Positions,
    private readonly editions: Editions,
  ) {}

  @Get(':id/:secret/calendar.ics')
  @Access('public')
  @Gives("A feed's bookings as iCalendar. It needs no token")
  @Sends(200, 'text/calendar')
  @Refuses(409)
  @ApiResponse({ status: 304, description: 'Nothing has changed.' })
  @ApiHeader({ name: 'If-None-Match', required: false, description: 'The ETag that was read.' })
  async readFeed(
    @Param('id') id: string,
    @Param('secret') secret: string,
    @Req() request: FastifyRequest,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const { directory, positions } = this;
    const position = headerOf(request, 'roomlog-position');
    if (position) await positions.reach(positions.parse(position, 'Roomlog-Position'));
    const { feeds } = directory.state;
    const feed = feeds.get(id) ?? (await positions.lookAgain(() => Promise.resolve(feeds.get(id))));
    const owner = feed && opens(secret, feed, directory) && directory.viewer(feed.ownerId);
    if (!owner) throw new Problem(404, 'feed-not-found', 'This feed was revoked, or its address is not whole.');

    const edition = await this.editions.of(feed, owner);
    void reply.headers({ ...HEADERS, etag: edition.etag });
    if (isAmong(edition.etag, headerOf(request, 'if-none-match'))) return void reply.status(304).send();
    // Fastify would read the whole stream of a HEAD, and give an answer without one a length of 0.
    const pieces = request.method === 'HEAD' ? [] : edition.write();
    void reply.type(CALENDAR_TYPE).send(Readable.from(pieces, { objectMode: false }));
  }
}
