import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, Logger } from '@nestjs/common';
import type { Attempt } from '@roomlog/contracts';
import { Batcher } from '@roomlog/log';
import { Replica } from '../replica/replica.js';
import { Submitter } from '../requests/submitter.js';
import { SiteSettings } from '../site-settings.js';
import { RotaView } from '../sorting/rota-view.js';
import { DeliveriesProjection } from './deliveries.projection.js';
import { Dispatch } from './dispatch.js';
import { Outbox, type Delivery } from './outbox.js';
import { StandIn } from './stand-in.js';

/** A queue is served for this many deliveries, or this long, and then reports. That is what a crash can repeat. */
const TRIP = { deliveries: 100, milliseconds: 1000 };
const MOST_REPORTED = 1000;
/** Mail shares one server. Each webhook has a receiver of its own, which may be slow. */
const AT_ONCE = { mail: 5, webhook: 1000 };
const LAST_CHANCE = 5000;

interface Round {
  readonly most: number;
  waiting: string[];
  running: number;
}

/** Sends the deliveries whose home is this site, and reports each attempt to the log, which is all that it remembers. */
@Injectable()
export class Carrier {
  readonly #logger = new Logger('Deliveries');
  readonly #trips = new Map<string, Promise<void>>();
  readonly #rounds: Record<'mail' | 'webhook', Round> = {
    mail: { most: AT_ONCE.mail, waiting: [], running: 0 },
    webhook: { most: AT_ONCE.webhook, waiting: [], running: 0 },
  };
  readonly #reports = new Batcher<Attempt[], void>(async (trips) => {
    for (const all = trips.flat(); all.length > 0;)
      await this.submitter.insist({ type: 'ReportAttempts', attempts: all.splice(0, MOST_REPORTED) });
    return trips.map(() => {});
  });
  #stopped = false;

  constructor(
    private readonly settings: SiteSettings,
    private readonly replica: Replica,
    private readonly rota: RotaView,
    private readonly projection: DeliveriesProjection,
    private readonly outbox: Outbox,
    private readonly dispatch: Dispatch,
    private readonly standIn: StandIn,
    private readonly submitter: Submitter,
  ) {}

  async run(): Promise<void> {
    while (!this.#stopped) {
      const { changes } = this.projection;
      const began = performance.now();
      const wait = await this.#look().catch((error: unknown) => this.#complain(error));
      // Looking takes longer the more queues there are, and must leave the site its time.
      await sleep(Math.min(1000, 10 + 4 * (performance.now() - began)), undefined, { ref: false });
      await this.replica.progress.until(() => this.#stopped || this.projection.changes !== changes, wait);
    }
  }

  /** Lets the sends that are under way end and be reported, so that a restart repeats none. */
  async stop(): Promise<void> {
    this.#stopped = true;
    await Promise.race([Promise.all(this.#trips.values()), sleep(LAST_CHANCE, undefined, { ref: false })]);
    await this.dispatch.close();
  }

  /** Resolves to the milliseconds until it should look again, unless there is news before. */
  async #look(): Promise<number | undefined> {
    const { name, mail } = this.settings;
    if (this.rota.state.mailers.includes(name) !== Boolean(mail))
      await this.submitter.insist({ type: 'AnnounceMail', sends: Boolean(mail) });
    // It could not report, nor learn what others have sent.
    if (this.replica.halted.has(this.replica.directoryPartition)) return undefined;
    const heads = await this.outbox.heads();
    const now = Date.now();
    const due = heads.filter((head) => head.due <= now);
    for (const [channel, round] of Object.entries(this.#rounds)) {
      const own = due.filter(({ home, notification }) => home === name && notification.channel === channel);
      round.waiting = own.map(({ queue }) => queue).toReversed();
      this.#setOut(round);
    }
    await this.standIn.watch(due.filter(({ home }) => home !== name));
    if (heads.length === 0) return undefined;
    const longest = due.length > 0 ? this.standIn.patience / 6 : 60_000;
    return heads.reduce((wait, head) => (head.due > now ? Math.min(wait, head.due - now) : wait), longest);
  }

  #setOut(round: Round): void {
    for (let queue; !this.#stopped && round.running < round.most && (queue = round.waiting.pop());) {
      if (!this.#trips.has(queue)) this.#trips.set(queue, this.#travel(queue, round));
    }
  }

  async #travel(queue: string, round: Round): Promise<void> {
    round.running += 1;
    const attempts: Attempt[] = [];
    await this.#serve(queue, attempts).catch((error: unknown) => this.#complain(error));
    // It goes no further until the log knows, so a site that is cut off soon stops sending.
    if (attempts.length > 0) await this.#reports.add(attempts).catch((error: unknown) => this.#complain(error));
    round.running -= 1;
    this.#trips.delete(queue);
    this.#setOut(round);
  }

  async #serve(queue: string, attempts: Attempt[]): Promise<void> {
    const isOwnAndDue = ({ home, due }: Delivery): boolean => home === this.settings.name && due <= Date.now();
    const deliveries = await this.outbox.nextIn(queue, TRIP.deliveries);
    const end = performance.now() + TRIP.milliseconds;
    for (const delivery of deliveries) {
      if (this.#stopped || !isOwnAndDue(delivery) || performance.now() > end) return;
      const attempt = await this.dispatch.attempt(delivery);
      if (attempt) attempts.push(attempt);
      if (!attempt || attempt.status === 'pending') return;
    }
  }

  #complain(error: unknown): number {
    if (!this.#stopped) this.#logger.warn(`Will try again: ${String(error)}`);
    return 1000;
  }
}
