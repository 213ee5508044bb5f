import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { NotificationView } from '@roomlog/contracts';
import type { Agent } from 'undici';
import { SEND_LIMIT, type Failure, type Parcel, type Transport } from '../deliveries/transport.js';
import { DirectoryView } from '../directory/directory-view.js';
import { SiteSettings } from '../site-settings.js';
import { webhookSecretOf } from '../subscriptions/webhook-secret.js';
import { AddressGuard, AddressNotAllowed, hostOf } from './address-guard.js';
import { connectionFault } from './connection-fault.js';

const GONE = 410;
/** An abort does not reach a connection that is still being made, so that has a shorter limit of its own. */
const CONNECT_LIMIT = (SEND_LIMIT * 2) / 3;
/** So much of an answer is read and thrown away, to keep its connection. A longer one is hung up on. */
const MAX_SKIPPED_BYTES = 64 * 1024;
/** How long someone who subscribes waits for a name to resolve. */
const LOOKUP_PATIENCE = 3000;

function typeOf({ kind, notice }: NotificationView): string {
  if (kind === 'pattern') return 'pattern.matched';
  return kind === 'vacancy' ? 'room.free' : (notice?.type ?? 'booking.reminder');
}

/** Posts notifications as https://www.standardwebhooks.com says. */
@Injectable()
export class Webhooks implements Transport {
  readonly #guard: AddressGuard;
  #agent: Promise<Agent> | undefined;
  #closed = false;

  constructor(
    settings: SiteSettings,
    private readonly directory: DirectoryView,
  ) {
    this.#guard = new AddressGuard(settings.webhooks);
  }

  async send(parcel: Parcel): Promise<Failure | undefined> {
    const sending = new AbortController();
    const { signal } = sending;
    const limit = setTimeout(() => sending.abort(), SEND_LIMIT);
    try {
      const status = await this.#post(parcel, signal);
      if (status >= 200 && status < 300) return undefined;
      return { fault: { code: 'refused', status }, final: status === GONE };
    } catch (error) {
      if (error instanceof AddressNotAllowed) return { fault: { code: 'address-not-allowed' }, final: true };
      return { fault: signal.aborted ? { code: 'timeout' } : connectionFault((error as NodeJS.ErrnoException).code) };
    } finally {
      clearTimeout(limit);
    }
  }

  /** Why nothing could be sent to this URL. It is only a courtesy: what counts is the check of each connection. */
  async objectionTo(text: string): Promise<string | undefined> {
    const url = URL.parse(text);
    if (!url) return 'It is not a URL.';
    if (url.username || url.password) {
      return 'A user name or password in the URL would not be sent. Check the signature, or put a key in the path.';
    }
    try {
      await Promise.race([this.#guard.addressesOf(hostOf(url)), sleep(LOOKUP_PATIENCE, undefined, { ref: false })]);
    } catch (error) {
      if (error instanceof AddressNotAllowed)
        return `${url.hostname} is not a public address. Whoever runs Roomlog can allow it with --webhook-allow.`;
    }
    return undefined;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await (await this.#agent)?.destroy();
  }

  async #post(parcel: Parcel, signal: AbortSignal): Promise<number> {
    const url = new URL(parcel.address);
    await this.#guard.checkLiteral(hostOf(url));
    const message = await this.#signed(parcel);
    const agent = await this.#open();
    const target = { origin: url.origin, path: url.pathname + url.search };
    const { statusCode, body } = await agent.request({ method: 'POST', ...target, ...message, signal });
    // The status stands, however the rest of the answer ends.
    await body.dump({ limit: MAX_SKIPPED_BYTES }).catch(() => {});
    return statusCode;
  }

  async #signed({ id, view, subscription }: Parcel): Promise<{ headers: Record<string, string>; body: string }> {
    if (!subscription) throw new Error('a webhook needs a subscription');
    const { Webhook } = await import('standardwebhooks');
    const body = JSON.stringify({ type: typeOf(view), timestamp: view.at, data: view });
    const now = new Date();
    const headers = {
      'content-type': 'application/json',
      'user-agent': 'Roomlog',
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': new Webhook(webhookSecretOf(subscription, this.directory)).sign(id, now, body),
    };
    return { headers, body };
  }

  /** It follows no redirect, and opens a connection for each request under way, so that none waits for another. */
  #open(): Promise<Agent> {
    if (this.#closed) throw new Error('the site has stopped');
    const connect = { lookup: this.#guard.lookup, timeout: CONNECT_LIMIT, autoSelectFamily: true };
    return (this.#agent ??= import('undici').then(({ Agent }) => new Agent({ connect })));
  }
}
