import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { Problem } from './problem.js';

/** Keeps a site's port, and answers 503, while the site has no replica to serve from. */
export class ClosedDoor {
  #server: Server | undefined;
  #why = '';

  async shut(host: string, port: number, why: string): Promise<void> {
    this.#why = why;
    if (this.#server) return;
    this.#server = createServer((request, response) => {
      const { status, headers, body } = new Problem(503, 'not-ready', this.#why);
      request.resume();
      response.writeHead(status, { ...headers, 'cache-control': 'no-store', connection: 'close' });
      response.end(JSON.stringify(body));
    });
    await once(this.#server.listen(port, host), 'listening');
  }

  /** The port is free at once. Callers that are still being answered have their connections closed after that. */
  remove(): void {
    const server = this.#server;
    this.#server = undefined;
    server?.close();
    setTimeout(() => server?.closeAllConnections(), 1000).unref();
  }
}
