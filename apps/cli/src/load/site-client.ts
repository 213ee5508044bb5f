import { setTimeout as sleep } from 'node:timers/promises';
import { type Credentials, type Page, problem, type SessionView, sessionView, undecidedView } from '@roomlog/contracts';
import { Agent } from 'undici';
import { UsageError } from '../flags.js';

export const API = '/api/v1';

/** A site answers within ten seconds, if only with a 202. */
export const ANSWER_TIMEOUT_MS = 15_000;

const PATIENCE_MS = 60_000;

type Method = 'GET' | 'POST' | 'PATCH' | 'DELETE';

interface Answer {
  readonly status: number;
  readonly body: unknown;
}

/** A site answered, but did not do what it was asked. */
export class SiteError extends UsageError {
  readonly code: string | undefined;

  constructor(call: string, { status, body }: Answer) {
    const refusal = problem.safeParse(body).data;
    super(`${call} was answered ${status}${refusal ? ` ${refusal.code}: ${refusal.detail}` : ''}`);
    this.code = refusal?.code;
  }
}

/** Makes the calls around a load. Each one sees what the answers before it showed, at any of the sites. */
export class SiteClient implements AsyncDisposable {
  readonly #agent = new Agent({ connections: 64, headersTimeout: ANSWER_TIMEOUT_MS, bodyTimeout: ANSWER_TIMEOUT_MS });
  readonly #headers: Record<string, string> = {};

  constructor(readonly urls: readonly [string, ...string[]]) {}

  async signIn(credentials: Credentials): Promise<SessionView> {
    const [url] = this.urls;
    const answer = await this.#send(url, 'POST', `${API}/sessions`, credentials);
    if (answer.status === 401) throw new UsageError(`${url} refused the username or the password`);
    const session = sessionView.safeParse(answer.body).data;
    if (!session) throw new SiteError(`signing in at ${url}`, answer);
    this.#headers.authorization = `Bearer ${session.token}`;
    return session;
  }

  /** Gives the body of the final answer. @throws {SiteError} unless that is a success. */
  async call(method: Method, path: string, body?: object, url = this.urls[0]): Promise<unknown> {
    const deadline = Date.now() + PATIENCE_MS;
    let answer = await this.#send(url, method, API + path, body);
    // A 503 to a read means that the site is still catching up.
    const notYet = method === 'GET' ? [202, 503] : [202];
    while (notYet.includes(answer.status) && Date.now() < deadline) {
      await sleep(100);
      answer = await this.#send(url, 'GET', undecidedView.safeParse(answer.body).data?.statusUrl ?? API + path);
    }
    if (answer.status !== 200 && answer.status !== 201) throw new SiteError(`${method} ${url}${API}${path}`, answer);
    return answer.body;
  }

  async *pages<Item>(path: string, query: Record<string, string>): AsyncIterable<Item[]> {
    const parameters = new URLSearchParams({ ...query, limit: '1000' });
    for (;;) {
      const { items, next } = (await this.call('GET', `${path}?${parameters.toString()}`)) as Page<Item>;
      yield items;
      if (!next) return;
      parameters.set('cursor', next);
    }
  }

  /** Carries the position round the sites: each catches up with it, and adds what it has seen itself. */
  async synchronise(): Promise<void> {
    for (const url of this.urls) await this.call('GET', '/bookings?limit=1', undefined, url);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#agent.destroy();
  }

  async #send(origin: string, method: Method, path: string, json?: object): Promise<Answer> {
    const headers = { ...this.#headers, ...(json && { 'content-type': 'application/json' }) };
    try {
      const answer = await this.#agent.request({ origin, method, path, headers, body: json && JSON.stringify(json) });
      const position = answer.headers['roomlog-position'];
      if (typeof position === 'string') this.#headers['roomlog-position'] = position;
      const isJson = String(answer.headers['content-type']).includes('json');
      return { status: answer.statusCode, body: await (isJson ? answer.body.json() : answer.body.text()) };
    } catch (error) {
      throw new UsageError(`cannot reach a site at ${origin} (${failureKind(error)})`, { cause: error });
    }
  }
}

export function failureKind(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return 'code' in error && typeof error.code === 'string' ? error.code : error.message;
}
