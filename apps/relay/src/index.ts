import type { AddressInfo } from 'node:net';
import { Outlets } from '@roomlog/streaming';
import { Account } from './account.js';
import { Door } from './door.js';
import { Feed } from './feed.js';
import { Links } from './link.js';
import { TIMING, type RelaySettings } from './relay-settings.js';
import { Seating } from './seating.js';
import { createServer } from './server.js';
import { Stragglers } from './stragglers.js';
import { Streams } from './streams.js';
import { Upstream } from './upstream.js';

export { AccountRefusedError } from './account.js';
export type { RelaySettings } from './relay-settings.js';

/** About a second's work for a site to send again. */
const MAX_REWIND = 2000;

export interface Relay {
  readonly url: string;
  /** Signs in and opens the link, trying for as long as no parent answers. Until then screens are told 503. */
  open(): Promise<void>;
  close(): Promise<void>;
}

/** Resolves once the relay listens. */
export async function startRelay(settings: RelaySettings): Promise<Relay> {
  const timing = { ...TIMING, ...settings.timing };
  const upstream = new Upstream(settings.upstream);
  const account = new Account(upstream, settings.credentials);
  const links = new Links(upstream, account, timing.silence);
  const outlets = new Outlets();
  const seating = new Seating(timing);
  const feed = new Feed(upstream, links, seating, outlets, timing);
  const stragglers = new Stragglers(links, outlets, () => seating.present, settings.maxRewind ?? MAX_REWIND);
  const door = new Door(upstream, timing);
  const server = createServer(upstream, feed, new Streams(door, account, feed, seating, stragglers, outlets));

  const close = async (): Promise<void> => {
    feed.stop();
    door.close();
    seating.refuseNewcomers();
    outlets.endAll();
    await upstream.close();
    await server.close();
  };
  try {
    await server.listen({ host: settings.host, port: settings.port });
  } catch (error) {
    await close();
    throw error;
  }
  const { port } = server.server.address() as AddressInfo;
  const host = settings.host.includes(':') ? `[${settings.host}]` : settings.host;
  let opening: Promise<void> | undefined;
  return { url: `http://${host}:${port}`, open: () => (opening ??= feed.start()), close };
}
