import type { BookingView, Page, ReadyView } from '@roomlog/contracts';
import supertest from 'supertest';
import { vi } from 'vitest';
import type { Cable } from './cable.js';
import { EventStream, type StreamOptions, type Wanted } from './event-stream.js';
import type { Service } from './service.js';

export type Agent = ReturnType<typeof supertest.agent>;

/** A site as its clients see it. Its port changes at a restart, so take a new agent after one. */
export class SiteHandle {
  constructor(
    readonly name: string,
    /** To stop, kill or restart it. */
    readonly service: Service,
    private readonly indexInService: number,
    private readonly system: { readonly adminToken: string },
    /** Of a site in this process. */
    readonly cable?: Cable,
  ) {}

  /** Cuts it off its log, and waits until it knows. The setting `silence` makes that quick. */
  async cutOff(): Promise<void> {
    if (!this.cable) throw new Error('only a site in this process has a cable');
    this.cable.cut();
    await this.#until(({ cutOff }) => cutOff);
  }

  /** Waits until it has caught up, and has settled its queue. */
  async reconnect(): Promise<void> {
    this.cable?.mend();
    await this.#until(({ cutOff, queued }) => !cutOff && queued === 0);
  }

  async #until(holds: (health: ReadyView) => boolean): Promise<void> {
    const check = async (): Promise<void> => {
      const { body, text } = await this.root.get('/health/ready').expect(200);
      if (!holds(body as ReadyView)) throw new Error(`${this.name} still says ${text}`);
    };
    await vi.waitFor(check, { timeout: 30_000, interval: 20 });
  }

  get up(): boolean {
    return this.service.urls.length > 0;
  }

  get url(): string {
    const url = this.service.urls[this.indexInService];
    if (!url) throw new Error(`${this.name} is down`);
    return url;
  }

  /** Not signed in, and with no prefix: for /health/ready. */
  get root(): Agent {
    return supertest.agent(this.url);
  }

  /** Not signed in. Paths are under /api/v1, as for `admin` and `as`. */
  get anonymous(): Agent {
    return supertest.agent(`${this.url}/api/v1`);
  }

  get admin(): Agent {
    return this.as(this.system.adminToken);
  }

  as(token: string): Agent {
    return this.anonymous.auth(token, { type: 'bearer' });
  }

  /** Gives the token. */
  async signIn(username: string, password: string): Promise<string> {
    const { body } = await this.anonymous.post('/sessions').send({ username, password }).expect(201);
    return (body as { token: string }).token;
  }

  /** Every page of a list, as the admin sees it. */
  async list<Item = BookingView>(path: string, query: object = {}): Promise<Item[]> {
    const items: Item[] = [];
    let cursor: string | undefined;
    do {
      const response = await this.admin
        .get(path)
        .query({ ...query, limit: 1000, cursor })
        .expect(200);
      const page = response.body as Page<Item>;
      items.push(...page.items);
      cursor = page.next ?? undefined;
    } while (cursor);
    return items;
  }

  /** Subscribes, as the admin unless a token is given. */
  stream(query: Wanted = {}, options: Partial<StreamOptions> = {}): Promise<EventStream> {
    return EventStream.at(this.url, query, { ...options, token: options.token ?? this.system.adminToken });
  }
}
