import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { NotificationView } from '@roomlog/contracts';
import { vi } from 'vitest';

export interface ReceivedHook {
  /** With its query. */
  readonly path: string;
  /** Its `webhook-id`. */
  readonly id: string;
  readonly headers: Record<string, string>;
  /** As it was signed. */
  readonly body: string;
  readonly payload: { type: string; timestamp: string; data: NotificationView };
}

/** A status, or a function that gives one. If that gives none, it has taken the response over, or lets it hang. */
type Answer = number | ((hook: ReceivedHook, response: ServerResponse) => number | void | Promise<number | void>);

/** An HTTP server on loopback, which keeps every request, however it answers. A site needs `LOOPBACK` to reach it. */
export class WebhookReceiver implements AsyncDisposable {
  readonly hooks: ReceivedHook[] = [];
  readonly #answers = new Map<string, Answer>();
  readonly #server = createServer((request, response) => {
    const headers = request.headers as Record<string, string>;
    const take = async (body: string): Promise<void> => {
      const payload = JSON.parse(body) as ReceivedHook['payload'];
      const hook = { path: request.url ?? '', id: headers['webhook-id'] ?? '', headers, body, payload };
      this.hooks.push(hook);
      const answer = this.#answers.get(hook.path) ?? 204;
      const status = typeof answer === 'number' ? answer : await answer(hook, response);
      if (status) response.writeHead(status).end();
    };
    // A site that is killed leaves its request unfinished.
    text(request).then(take, () => {});
  });

  static async start(): Promise<WebhookReceiver> {
    const receiver = new WebhookReceiver();
    await once(receiver.#server.listen(0, '127.0.0.1'), 'listening');
    return receiver;
  }

  get port(): number {
    return (this.#server.address() as AddressInfo).port;
  }

  url(path = '/'): string {
    return `http://127.0.0.1:${this.port}${path}`;
  }

  /** From now on. At first it is 204. */
  answer(path: string, answer: Answer): void {
    this.#answers.set(path, answer);
  }

  at(path: string): ReceivedHook[] {
    return this.hooks.filter((hook) => hook.path === path);
  }

  /** Waits for at least so many requests to a path, and gives all of them. */
  received(path: string, count = 1): Promise<ReceivedHook[]> {
    const check = (): ReceivedHook[] => {
      const hooks = this.at(path);
      if (hooks.length < count) throw new Error(`${path} has had ${hooks.length} requests, not ${count}`);
      return hooks;
    };
    return vi.waitFor(check, { timeout: 30_000, interval: 20 });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const closed = once(this.#server.close(), 'close');
    this.#server.closeAllConnections();
    await closed;
  }
}

/** For `SiteSettings.webhooks`. */
export const LOOPBACK = { allow: ['127.0.0.1/32'] };
