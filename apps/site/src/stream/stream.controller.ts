import { Controller, Get, Logger, Query } from '@nestjs/common';
import { ApiHeader, ApiProduces } from '@nestjs/swagger';
import { bookingNotice, streamQuery, type StreamQuery } from '@roomlog/contracts';
import { Access, headerOf, TheCall, type Call } from '../access/access.js';
import { Lookup } from '../directory/lookup.js';
import { Gives } from '../http/openapi.js';
import { Positions } from '../replica/positions.js';
import { Replica } from '../replica/replica.js';
import { Origins } from '../web/origins.js';
import { parseEventId } from './event-id.js';
import { MissedEvents } from './missed-events.js';
import { Notifier } from './notifier.js';
import { frameOf, Subscriber } from './subscriber.js';

@Controller('stream')
export class StreamController {
  constructor(
    private readonly lookup: Lookup,
    private readonly replica: Replica,
    private readonly positions: Positions,
    private readonly notifier: Notifier,
    private readonly missed: MissedEvents,
    private readonly origins: Origins,
  ) {}

  @Get()
  @Access('view')
  @ApiProduces('text/event-stream')
  @ApiHeader({ name: 'Last-Event-ID', required: false, description: 'Resume after this event, from any site.' })
  @Gives('Server-sent events for the bookings of a hotel or a room, each with this as its data', bookingNotice)
  async streamBookings(@TheCall() call: Call, @Query({ schema: streamQuery }) filter: StreamQuery): Promise<void> {
    const { caller, reply } = call;
    await this.lookup.filters(filter, caller);
    await this.notifier.requireInTouch();
    const lastId = headerOf(call, 'last-event-id');
    const last = lastId ? parseEventId(lastId) : undefined;
    const seen = last && this.positions.parse(last.position, 'Last-Event-ID');
    if (seen) await this.positions.reach(seen);

    // No await from here to the headers: the stream is live before they leave, and `head` is where live begins.
    const { raw: response } = reply.hijack();
    if (response.destroyed) return;
    const head = [...this.replica.numbers];
    const position = this.positions.format(head);
    const subscriber = new Subscriber(response, caller.session, filter);
    response.on('close', () => this.notifier.remove(subscriber));
    response.writeHead(200, {
      'content-type': 'text/event-stream; charset=utf-8',
      'cache-control': 'no-store',
      'roomlog-position': position,
      // Tells nginx not to gather events.
      'x-accel-buffering': 'no',
      ...this.origins.corsHeaders(call),
    });
    response.write(`retry: 1000\n${frameOf(lastId || position)}`);
    this.notifier.add(subscriber);

    try {
      if (seen) {
        await this.missed.send(subscriber, seen, last.mark, head);
        await subscriber.sendMissed(frameOf(position));
      }
      subscriber.goLive();
    } catch (error) {
      new Logger('Stream').error(`Could not resume a stream: ${String(error)}`);
      subscriber.end();
    }
  }
}
