import { setTimeout as sleep } from 'node:timers/promises';
import type { BookingNotice, BookingView, Page, ReadyView } from '@roomlog/contracts';
import { Agent } from 'undici';
import { isFinal, type Reply, type Seen } from '../history.js';

/** A site answers within ten seconds, if only with a 202. */
const ANSWER_LIMIT_MS = 12_000;
const PATIENCE_MS = 120_000;
const API = '/api/v1';

export interface Call {
  readonly method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  readonly path: string;
  readonly body?: object;
  readonly key?: string;
  readonly position?: string;
}

export interface Answer {
  readonly reply: Reply;
  readonly body?: unknown;
  readonly position?: string;
  /** Of a 202. */
  readonly statusPath?: string;
}

export function seen(booking: BookingView | BookingNotice): Seen {
  const { version, title, status, roomId, sections = [], start, end } = booking;
  const id = 'bookingId' in booking ? booking.bookingId : booking.id;
  return { id, version, title: title ?? '', status, rooms: [roomId, ...sections], start, end };
}

/** The sites, as the admin reaches them over HTTP. */
export class Sites {
  readonly names: string[];
  token = '';
  readonly #agent: Agent;

  constructor(
    readonly urls: ReadonlyMap<string, string>,
    connect?: Agent.Options['connect'],
  ) {
    this.#agent = new Agent({ headersTimeout: ANSWER_LIMIT_MS, bodyTimeout: ANSWER_LIMIT_MS, connect });
    this.names = [...urls.keys()];
  }

  after(site: string): string {
    return this.names[(this.names.indexOf(site) + 1) % this.names.length] ?? site;
  }

  /** One try, which never throws. */
  async call(site: string, { method, path, body, key, position }: Call): Promise<Answer> {
    const headers = {
      ...(this.token && { authorization: `Bearer ${this.token}` }),
      ...(body && { 'content-type': 'application/json' }),
      ...(key && { 'idempotency-key': key }),
      ...(position && { 'roomlog-position': position }),
    };
    try {
      const request = { origin: this.urls.get(site), method, path: API + path, headers, body: JSON.stringify(body) };
      const { statusCode: status, ...response } = await this.#agent.request(request);
      const json = (await response.body.json()) as { code?: string; status?: string; statusUrl?: string };
      const booking = status < 202 && 'roomId' in json ? seen(json as BookingView) : undefined;
      return {
        reply: { site, status, code: status === 202 ? json.status : json.code, booking },
        body: json,
        position: response.headers['roomlog-position']?.toString(),
        statusPath: json.statusUrl?.slice(API.length),
      };
    } catch {
      return { reply: { site, status: 0 } };
    }
  }

  /** For the calls before and after the faults. @throws unless it succeeds in the end. */
  async insist(site: string, call: Call): Promise<Answer> {
    const deadline = performance.now() + PATIENCE_MS;
    let answer = await this.call(site, call);
    while (!isFinal(answer.reply) && performance.now() < deadline)
      answer = await sleep(250).then(() => this.call(site, call));
    const { status } = answer.reply;
    if (status === 200 || status === 201) return answer;
    throw new Error(`${site} answered ${call.method} ${call.path} with ${status} ${JSON.stringify(answer.body)}`);
  }

  async list<Item>(site: string, path: string, query: Record<string, string>, position?: string): Promise<Item[]> {
    const items: Item[] = [];
    for (const parameters = new URLSearchParams({ ...query, limit: '1000' }); ;) {
      const { body } = await this.insist(site, { method: 'GET', path: `${path}?${parameters.toString()}`, position });
      const page = body as Page<Item>;
      items.push(...page.items);
      if (!page.next) return items;
      parameters.set('cursor', page.next);
    }
  }

  /** Whether none is cut off, or has a queue left to submit. */
  async areInStep(): Promise<boolean> {
    const asked = [...this.urls.values()].map(async (origin) => {
      const { statusCode, body } = await this.#agent.request({ origin, method: 'GET', path: '/health/ready' });
      const { cutOff, queued } = (await body.json()) as ReadyView;
      return statusCode === 200 && !cutOff && !queued;
    });
    return (await Promise.all(asked).catch(() => [false])).every(Boolean);
  }

  /** A position that holds all that any site has folded. */
  async furthestPosition(): Promise<string | undefined> {
    let position: string | undefined;
    for (const site of this.names)
      ({ position } = await this.insist(site, { method: 'GET', path: '/hotels', position }));
    return position;
  }

  close(): Promise<void> {
    return this.#agent.destroy();
  }
}
