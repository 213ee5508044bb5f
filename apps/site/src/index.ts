import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { NoShows } from './attendance/no-shows.js';
import { Carrier } from './deliveries/carrier.js';
import { Upkeep } from './erasure/upkeep.js';
import { FirstRun } from './first-run/first-run.js';
import { Readiness } from './health/readiness.js';
import { createServer, drain } from './http/server.js';
import { openReplica } from './replica/open-replica.js';
import { Positions } from './replica/positions.js';
import { Replica } from './replica/replica.js';
import { Store } from './replica/store.js';
import { Sample } from './sample/sample.js';
import { REPLICA_SCHEMA } from './schema.js';
import { SearchIndex } from './search/search-index.js';
import { DEFAULT_PATIENCE, SiteSettings } from './site-settings.js';
import { SiteModule } from './site.module.js';
import { Sorter } from './sorting/sorter.js';
import { Notifier } from './stream/notifier.js';

export { FIRST_USERNAME } from './first-run/first-run.js';
export { DOCS_PATH } from './http/openapi.js';
export { replicaFile } from './replica/open-replica.js';
export type { MailSettings, SiteSettings, WebhookSettings } from './site-settings.js';

export interface Opening {
  readonly loadedSample: boolean;
}

export interface Site {
  readonly url: string;
  /** Catches up with the log, sets an empty one up, and starts to take requests. Until then they are told 503. */
  open(): Promise<Opening>;
  /** Answers the requests in flight, and commits the replica. */
  close(): Promise<void>;
}

/** How long a site that is told to stop goes on opening. */
const LAST_CHANCE = 5000;

/** Resolves once the site listens. */
export async function startSite(settings: SiteSettings): Promise<Site> {
  const store = new Store(await openReplica(settings, REPLICA_SCHEMA));
  const providers = [
    { provide: SiteSettings, useValue: settings },
    { provide: Store, useValue: store },
  ];
  const app = await createServer({ module: SiteModule, providers }, settings);
  let opening: Promise<Opening> | undefined;
  const close = async (): Promise<void> => {
    const replica = app.get(Replica);
    app.get(Readiness).phase = 'closing';
    app.get(Notifier).stop();
    app.get(NoShows).stop();
    app.get(Sorter).stop();
    // An admin whose password was never shown, or half a sample, would be there for good.
    await Promise.race([opening?.catch(() => {}), sleep(LAST_CHANCE, undefined, { ref: false })]);
    await Promise.all([drain(app, settings.patience ?? DEFAULT_PATIENCE), app.get(Carrier).stop()]);
    await replica.stop();
    await app.get(SearchIndex).close();
    await store.close();
  };
  try {
    await app.listen(settings.port, settings.host);
    await app.get(Replica).start();
  } catch (error) {
    await close();
    throw error;
  }
  const { port } = app.getHttpServer().address() as AddressInfo;
  const host = settings.host.includes(':') ? `[${settings.host}]` : settings.host;
  return { url: `http://${host}:${port}`, open: () => (opening ??= open(app, settings)), close };
}

async function open(app: NestFastifyApplication, settings: SiteSettings): Promise<Opening> {
  const { halted, directoryPartition } = app.get(Replica);
  await app.get(Positions).reachEnd();
  if (halted.has(directoryPartition)) return { loadedSample: false };
  await app.get(FirstRun).setUp();
  const loadedSample = settings.sample === true && (await app.get(Sample).load());
  const readiness = app.get(Readiness);
  if (readiness.phase === 'starting') {
    readiness.phase = 'open';
    app.get(NoShows).start();
    // In this order, so that the first notifications are sorted knowing of this site's mail server.
    void app.get(Carrier).run();
    void app.get(Sorter).run();
    void app.get(Upkeep).run();
  }
  return { loadedSample };
}
