import { Controller, Get, Logger, Query } from '@nestjs/common';
import { ApiHeader, ApiProduces } from '@nestjs/swagger';
import { streamEvent, streamQuery, type StreamQuery } from '@roomlog/contracts';
import { Cursor, wishesOf } from '@roomlog/streaming';
import { Access, headerOf, TheCall, type Call } from '../access/access.js';
import { StreamQuota } from '../access/stream-quota.js';
import { Lookup } from '../directory/lookup.js';
import { Gives } from '../http/openapi.js';
import { invalid } from '../http/problem.js';
import { Positions } from '../replica/positions.js';
import { Origins } from '../web/origins.js';
import { MissedEvents } from './missed-events.js';
import { Notifier } from './notifier.js';

@Controller('stream')
export class StreamController {
  constructor(
    private readonly lookup: Lookup,
    private readonly positions: Positions,
    private readonly notifier: Notifier,
    private readonly missed: MissedEvents,
    private readonly origins: Origins,
    private readonly quota: StreamQuota,
  ) {}

  @Get()
  @Access('view')
  @ApiProduces('text/event-stream')
  @ApiHeader({ name: 'Last-Event-ID', required: false, description: 'Resume after this event, from any site.' })
  @Gives("Server-sent events for the steps of bookings, and for one's inbox", streamEvent)
  async streamBookings(@TheCall() call: Call, @Query({ schema: streamQuery }) query: StreamQuery): Promise<void> {
    const { caller, reply } = call;
    await this.lookup.filters(query, caller);
    this.notifier.requireInTouch();
    const seen = await this.#reachLastEvent(headerOf(call, 'last-event-id'));
    this.quota.take(caller.id, reply.raw);

    // No await from here to the headers: the stream is live before they leave, and `head` is where live begins.
    const { raw: response } = reply.hijack();
    if (response.destroyed) return;
    const outlet = this.notifier.outlets.open(response);
    const subscriber = {
      outlet,
      session: caller.session,
      wishes: wishesOf(query),
      isPublic: query.public === 'true',
      wantsInbox: query.inbox === 'true' || query.inbox === 'only',
      head: this.notifier.head(),
    };
    outlet.begin(seen ?? subscriber.head, subscriber.head, this.origins.corsHeaders(call));
    this.notifier.add(subscriber);
    if (!seen) return;

    try {
      outlet.hold();
      await this.missed.send(subscriber, seen);
      outlet.release();
    } catch (error) {
      new Logger('Stream').error(`Could not resume a stream: ${String(error)}`);
      outlet.end();
    }
  }

  async #reachLastEvent(id: string | undefined): Promise<Cursor | undefined> {
    if (!id) return undefined;
    const seen = Cursor.parse(id);
    if (!seen) throw invalid({ field: 'Last-Event-ID', message: 'must be sent exactly as it was received' });
    await this.positions.reach(this.positions.parse(seen.whole.toString(), 'Last-Event-ID'));
    return seen;
  }
}
