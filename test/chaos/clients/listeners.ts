import { setTimeout as sleep } from 'node:timers/promises';
import type { BookingNotice, BookingView, InboxItem } from '@roomlog/contracts';
import { EventStream } from '../../system/event-stream.js';
import type { WebhookReceiver } from '../../system/webhook-receiver.js';
import type { Dice } from '../dice.js';
import type { History } from '../history.js';
import { until } from '../until.js';
import { HOTEL } from './hotel.js';
import { seen, type Sites } from './sites.js';
import { PREFIXES } from './writer.js';

const STREAMS = ['stream-1', 'stream-2'];
const LONGEST_STAY_MS = 12_000;
const CATCH_UP_MS = 90_000;

/** A subscription at each site, with the inbox and a webhook, and two streams that wander from site to site. */
export class Listeners {
  /** The steps that have come, by stream, and for all webhooks together. */
  readonly #steps = new Map([...STREAMS, 'webhooks'].map((name) => [name, new Set<string>()]));
  readonly #open = new Set<EventStream>();
  #following: Promise<void>[] = [];
  #stopped = false;

  constructor(
    private readonly sites: Sites,
    private readonly receiver: WebhookReceiver,
    private readonly history: History,
    private readonly dice: Dice,
  ) {}

  async start(): Promise<void> {
    await Promise.all(this.sites.names.map((site, index) => this.#subscribe(site, PREFIXES[index] ?? '')));
    this.history.add('listening', { listener: 'inbox', channel: 'inbox', prefix: '' });
    for (const listener of STREAMS) this.history.add('listening', { listener, channel: 'stream', prefix: '' });
    this.#following = STREAMS.map((listener) => this.#follow(listener));
    const live = (): boolean => [...this.#open].filter(({ lastId }) => lastId).length === STREAMS.length;
    if (!(await until(live, CATCH_UP_MS))) throw new Error('the streams did not open');
  }

  /** Gives every step time to arrive, and then records what each site holds. The checks say what is missing. */
  async finish(): Promise<void> {
    const { sites, history } = this;
    const bookingsAt = (site: string, position?: string): Promise<BookingView[]> =>
      sites.list(site, '/bookings', { hotelId: HOTEL, status: 'all' }, position);
    const [first = ''] = sites.names;
    const made = await bookingsAt(first, await sites.furthestPosition());
    const steps = made.reduce((sum, { version }) => sum + version, 0);
    await until(() => [...this.#steps.values()].every(({ size }) => size >= steps), CATCH_UP_MS);
    this.stop();
    await Promise.all(this.#following);

    const position = await sites.furthestPosition();
    for (const site of sites.names) {
      const inbox = await sites.list<InboxItem>(site, '/inbox', {}, position);
      const bookings = (await bookingsAt(site, position)).map(seen);
      history.add('listed', { site, bookings, inbox: inbox.map(({ id }) => id) });
      if (site === first) for (const { id, notice } of inbox.toReversed()) this.#hear('inbox', notice, id);
    }
  }

  stop(): void {
    this.#stopped = true;
  }

  async #subscribe(site: string, prefix: string): Promise<void> {
    const listener = `webhook-of-${site}`;
    this.receiver.answer(`/${listener}`, ({ id, payload }) => {
      this.#hear(listener, payload.data.notice, id, 'webhooks');
      this.receiver.hooks.length = 0;
      return 204;
    });
    const body = {
      name: listener,
      filter: { title: { prefix } },
      channels: ['inbox', 'webhook'],
      webhookUrl: this.receiver.url(`/${listener}`),
    };
    await this.sites.insist(site, { method: 'POST', path: '/subscriptions', key: listener, body });
    this.history.add('listening', { listener, channel: 'webhook', prefix });
  }

  async #follow(listener: string): Promise<void> {
    const { sites } = this;
    let lastEventId: string | undefined;
    for (let site = this.dice.pick(sites.names); !this.#stopped; site = sites.after(site)) {
      const options = { token: sites.token, lastEventId };
      const stream = await EventStream.at(sites.urls.get(site) ?? '', { hotelId: HOTEL }, options).catch(() =>
        sleep(200),
      );
      if (!stream) continue;
      this.#open.add(stream);
      const isOver = (): boolean => {
        for (const { data } of stream.events.splice(0)) this.#hear(listener, data);
        return this.#stopped || stream.response.destroyed;
      };
      await until(isOver, 1000 + this.dice.below(LONGEST_STAY_MS));
      stream.close();
      isOver();
      this.#open.delete(stream);
      lastEventId = stream.lastId ?? lastEventId;
    }
  }

  #hear(listener: string, notice: BookingNotice | undefined, notificationId?: string, tally = listener): void {
    if (!notice) return;
    this.history.add('heard', { listener, booking: seen(notice), notificationId });
    this.#steps.get(tally)?.add(`${notice.bookingId} ${notice.version}`);
  }
}
