import { once } from 'node:events';
import { createServer, request, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pipeline } from 'node:stream';

interface TappedStream {
  readonly filters: object[];
  readonly lastEventId: string | undefined;
  readonly response: ServerResponse;
}

/** A proxy in front of a site or a relay, which notes the streams that are asked of it, and can fail. */
export class Tap implements Disposable {
  readonly streams: TappedStream[] = [];
  /** The paths that were answered 503. */
  readonly refused: string[] = [];
  /** Open streams go on. */
  refusing = false;

  readonly #server = createServer((incoming, response) => {
    const url = new URL(incoming.url ?? '', this.target);
    if (this.refusing) {
      this.refused.push(url.pathname);
      response.writeHead(503).end();
      return;
    }
    if (url.pathname.endsWith('/stream')) {
      const filters = url.searchParams.getAll('filter').map((filter) => JSON.parse(filter) as object);
      this.streams.push({ filters, lastEventId: incoming.headers['last-event-id']?.toString(), response });
    }
    const onward = request(url, { method: incoming.method, headers: incoming.headers, agent: false }, (answer) => {
      pipeline(answer, response.writeHead(answer.statusCode ?? 502, answer.headers), () => {});
    });
    incoming.pipe(onward).on('error', () => response.destroy());
    response.on('close', () => onward.destroy());
  });

  private constructor(private readonly target: string) {}

  static async before(target: string): Promise<Tap> {
    const tap = new Tap(target);
    await once(tap.#server.listen(0, '127.0.0.1'), 'listening');
    return tap;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  get open(): TappedStream[] {
    return this.streams.filter(({ response }) => !response.destroyed);
  }

  /** Its open streams stay open, and nothing more comes through them. */
  fallSilent(): void {
    this.refusing = true;
    for (const { response } of this.open) response.socket?.cork();
  }

  [Symbol.dispose](): void {
    this.#server.close().closeAllConnections();
  }
}
