import { Injectable, Logger } from '@nestjs/common';
import { isBookingEvent } from '@roomlog/domain';
import { sightOf } from '../access/privacy.js';
import { Notices, type News } from '../bookings/notices.js';
import { Problem } from '../http/problem.js';
import type { Values } from '../replica/personal-values.js';
import { Positions } from '../replica/positions.js';
import { Replica, type Folded, type Projection } from '../replica/replica.js';
import { Tokens } from '../sessions/tokens.js';
import { formatEventId } from './event-id.js';
import { frameOf, type Subscriber } from './subscriber.js';

/** An event on its way to subscribers or, with only an id, a heartbeat. */
export interface Dispatch {
  readonly id: string;
  readonly news?: News;
}

/** Keeps proxies from closing a quiet stream, and its id fresh. */
const HEARTBEAT = 15_000;

/** Pushes each event, as it is folded, to the open streams that want it and may see it. */
@Injectable()
export class Notifier implements Projection {
  /** With the count of dispatches that had been queued when each joined, which are not for it. */
  readonly #subscribers = new Map<Subscriber, number>();
  readonly #heartbeat = setInterval(() => void this.#beatIfInTouch(), HEARTBEAT).unref();
  #queue: Dispatch[] = [];
  #queued = 0;
  #sending = false;
  #stopped = false;
  #inTouch = true;

  constructor(
    replica: Replica,
    private readonly positions: Positions,
    private readonly notices: Notices,
    private readonly tokens: Tokens,
  ) {
    replica.project(this);
  }

  /** A site that is cut off from the log has no news to give, and its silence would pass for a quiet day. */
  async requireInTouch(): Promise<void> {
    this.#inTouch ||= await this.positions.isInTouch();
    if (!this.#inTouch) throw new Problem(503, 'site-behind', 'This site cannot reach the log. Try another site.');
  }

  async #beatIfInTouch(): Promise<void> {
    if (this.#subscribers.size === 0) return;
    this.#inTouch = await this.positions.isInTouch();
    if (this.#inTouch) this.#beat();
    else for (const subscriber of this.#subscribers.keys()) subscriber.end();
  }

  /** It gets everything that is folded from this moment on. */
  add(subscriber: Subscriber): void {
    if (this.#stopped) subscriber.end();
    else this.#subscribers.set(subscriber, this.#queued);
  }

  remove(subscriber: Subscriber): void {
    this.#subscribers.delete(subscriber);
  }

  stop(): void {
    this.#stopped = true;
    clearInterval(this.#heartbeat);
    for (const subscriber of this.#subscribers.keys()) subscriber.end();
  }

  fold({ partition, decision, events, stored }: Folded): void {
    if (this.#subscribers.size === 0) return;
    events.forEach((event, index) => {
      // A heartbeat checks every session, so a revoked stream ends at once.
      if ('user' in event || event.type === 'SessionEnded') this.#beat();
      if (!isBookingEvent(event)) return;
      this.#enqueue({
        id: formatEventId(this.positions.current(), { partition, index }),
        news: { event, decision, stored },
      });
    });
  }

  /** What a subscriber may see of these dispatches at this moment. It ends a stream whose session has ended. */
  framesFor(subscriber: Subscriber, dispatches: readonly Dispatch[], values: Values): string {
    const caller = this.tokens.callerOf(subscriber.session);
    if (!caller) {
      subscriber.end();
      return '';
    }
    let frames = '';
    for (const { id, news } of dispatches) {
      if (!news) frames += frameOf(id);
      else if (subscriber.wants(news.event) && sightOf(caller, news.event.booking) !== 'nothing') {
        frames += frameOf(id, this.notices.noticeOf(news, values, sightOf(caller, news.event.booking)));
      }
    }
    return frames;
  }

  valuesOf(dispatches: readonly Dispatch[]): Promise<Values> {
    return this.notices.valuesOf(dispatches.flatMap(({ news }) => news ?? []));
  }

  #beat(): void {
    if (this.#subscribers.size > 0) this.#enqueue({ id: this.positions.current() });
  }

  #enqueue(dispatch: Dispatch): void {
    this.#queue.push(dispatch);
    this.#queued += 1;
    if (this.#sending) return;
    this.#sending = true;
    // After the rest of the batch is folded, so that each stream gets one write for all of it.
    queueMicrotask(() => void this.#send());
  }

  async #send(): Promise<void> {
    while (this.#queue.length > 0) {
      const dispatches = this.#queue;
      const before = this.#queued - dispatches.length;
      this.#queue = [];
      try {
        const values = await this.valuesOf(dispatches);
        for (const [subscriber, joined] of this.#subscribers) {
          const frames = this.framesFor(
            subscriber,
            joined > before ? dispatches.slice(joined - before) : dispatches,
            values,
          );
          if (frames) subscriber.sendLive(frames);
        }
      } catch (error) {
        // Going on would leave a gap. They resume from their last ids.
        new Logger('Stream').error(`Ending the open streams: ${String(error)}`);
        for (const subscriber of this.#subscribers.keys()) subscriber.end();
      }
    }
    this.#sending = false;
  }
}
