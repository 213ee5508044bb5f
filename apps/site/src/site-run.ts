import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { Logger } from '@nestjs/common';
import type { StatusView } from '@roomlog/contracts';
import { NoShows } from './attendance/no-shows.js';
import { Diaries } from './availability/diaries.js';
import { Carrier } from './deliveries/carrier.js';
import { Upkeep } from './erasure/upkeep.js';
import { FirstRun } from './first-run/first-run.js';
import { Readiness } from './health/readiness.js';
import { Status } from './health/status.js';
import { createServer, drain } from './http/server.js';
import { forgetInStep, lastInStep } from './link/last-in-step.js';
import { Link } from './link/link.js';
import { Lookout } from './link/lookout.js';
import { Mailbox } from './mailbox/mailbox.js';
import { Courier } from './queue/courier.js';
import { Endings } from './queue/endings.js';
import { QueueFile } from './queue/queue-file.js';
import { LastErasure } from './replica/last-erasure.js';
import { openOnTrust, openReplica } from './replica/open-replica.js';
import { Replica } from './replica/replica.js';
import type { Successor } from './replica/set-aside.js';
import { Store } from './replica/store.js';
import { Sample } from './sample/sample.js';
import { Broadcast } from './screens/broadcast.js';
import { SearchIndex } from './search/search-index.js';
import { DEFAULT_PATIENCE, SiteSettings } from './site-settings.js';
import { SiteModule } from './site.module.js';
import { Sorter } from './sorting/sorter.js';
import { Notifier } from './stream/notifier.js';

export interface Opening {
  readonly loadedSample: boolean;
}

/** How long a site that is told to stop goes on opening. */
const LAST_CHANCE = 5000;

/** A site for as long as it keeps one replica. All that it holds in memory ends with it. */
export class SiteRun {
  #opening: Promise<Opening> | undefined;
  #closing: Promise<void> | undefined;

  private constructor(
    private readonly settings: SiteSettings,
    private readonly app: NestFastifyApplication,
  ) {}

  /**
   * @param alone whether to do without the log for now
   * @param makeWay frees the port, at the last moment
   */
  static async start(settings: SiteSettings, alone: boolean, makeWay: () => void): Promise<SiteRun> {
    const store = new Store(await (alone ? openOnTrust(settings) : openReplica(settings)));
    const providers = [
      { provide: SiteSettings, useValue: settings },
      { provide: Store, useValue: store },
    ];
    const app = await createServer({ module: SiteModule, providers }, settings);
    const run = new SiteRun(settings, app);
    try {
      await app.init();
      await app.getHttpAdapter().getInstance().ready();
      makeWay();
      await app.listen(settings.port, settings.host);
      const replica = app.get(Replica);
      await Promise.all([replica.load(), app.get(QueueFile).load()]);
      if (replica.numbers.every((number) => number === 0)) await forgetInStep(settings);
      if (alone) app.get(Lookout).startAlone();
      else await replica.follow();
    } catch (error) {
      await run.close();
      throw error;
    }
    return run;
  }

  get port(): number {
    return (this.app.getHttpServer().address() as AddressInfo).port;
  }

  get link(): Pick<Link, 'isCutOff' | 'hasCaughtUp' | 'leadsElsewhere'> {
    return this.app.get(Link);
  }

  get reached(): Successor {
    return { numbers: this.app.get(Replica).numbers, lastErasure: this.app.get(LastErasure).at };
  }

  get isServing(): boolean {
    return this.app.get(Readiness).isServing;
  }

  /** Nothing while it is on its way to taking requests. */
  async status(): Promise<StatusView | undefined> {
    const { app } = this;
    const isStarting = app.get(Readiness).phase === 'starting' && app.get(Replica).halted.size === 0;
    return isStarting ? undefined : app.get(Status).read();
  }

  open(): Promise<Opening> {
    return (this.#opening ??= this.#open());
  }

  async #open(): Promise<Opening> {
    const { app, settings } = this;
    const [replica, link] = [app.get(Replica), app.get(Link)];
    void app.get(Lookout).run();
    await replica.progress.until(() => replica.stopped || link.hasCaughtUp || link.isCutOff);
    const last = link.hasCaughtUp ? undefined : await lastInStep(settings);
    if (!last || link.hasCaughtUp) return this.#openInStep();
    link.inStepAt = last.at;
    this.#takeRequests();
    this.#openInStep().catch((error: unknown) => {
      if (!replica.stopped) new Logger('Link').error(`Could not open: ${String(error)}`);
    });
    return { loadedSample: false };
  }

  async #openInStep(): Promise<Opening> {
    const { app, settings } = this;
    const [replica, link] = [app.get(Replica), app.get(Link)];
    await replica.progress.until(() => replica.stopped || link.hasCaughtUp);
    if (replica.stopped || replica.halted.has(replica.directoryPartition)) return { loadedSample: false };
    await app.get(FirstRun).setUp();
    const loadedSample = settings.sample === true && (await app.get(Sample).load());
    await app.get(Lookout).note();
    this.#takeRequests();
    if (app.get(Readiness).phase === 'open') {
      app.get(NoShows).start();
      // In this order, so that the first notifications are sorted knowing of this site's mail server.
      void app.get(Carrier).run();
      void app.get(Sorter).run();
      void app.get(Upkeep).run();
      void app.get(Mailbox).run();
    }
    return { loadedSample };
  }

  #takeRequests(): void {
    const readiness = this.app.get(Readiness);
    if (readiness.phase !== 'starting') return;
    readiness.phase = 'open';
    void this.app.get(Courier).run();
    void this.app.get(Endings).keepTidy();
  }

  /** @param whenDeaf called once it no longer listens */
  close(whenDeaf?: () => Promise<void>): Promise<void> {
    return (this.#closing ??= this.#close(whenDeaf));
  }

  async #close(whenDeaf?: () => Promise<void>): Promise<void> {
    const { app, settings } = this;
    const [replica, store, index] = [app.get(Replica), app.get(Store), app.get(SearchIndex)];
    const [lookout, queue, diaries] = [app.get(Lookout), app.get(QueueFile), app.get(Diaries)];
    app.get(Readiness).phase = 'closing';
    app.get(Notifier).stop();
    app.get(Broadcast).stop();
    app.get(NoShows).stop();
    app.get(Sorter).stop();
    app.get(Mailbox).stop();
    // An admin whose password was never shown, or half a sample, would be there for good.
    await Promise.race([this.#opening?.catch(() => {}), sleep(LAST_CHANCE, undefined, { ref: false })]);
    await Promise.all([drain(app, settings.patience ?? DEFAULT_PATIENCE).then(whenDeaf), app.get(Carrier).stop()]);
    await replica.stop();
    await Promise.all([lookout.note(), queue.close(), diaries.save(), index.close()]);
    await store.close();
  }
}
