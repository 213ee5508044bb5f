import { problem } from '@roomlog/contracts';
import { Agent, type Dispatcher } from 'undici';
import { outOfTouch, Refusal } from './refusal.js';

export const API = '/api/v1';

/** A site answers within ten seconds. */
const PATIENCE = 15_000;

export type Request = Pick<
  Dispatcher.RequestOptions,
  'method' | 'path' | 'headers' | 'body' | 'signal' | 'bodyTimeout'
>;

export interface Answer {
  readonly status: number;
  readonly headers: Dispatcher.ResponseData['headers'];
  readonly text: string;
}

export function refusalIn({ status, text }: Omit<Answer, 'headers'>): Refusal {
  const said = text.startsWith('{') ? problem.safeParse(JSON.parse(text)).data : undefined;
  return new Refusal(
    status,
    said?.code ?? 'unknown',
    said?.detail ?? `It answered ${status}, and not as Roomlog does.`,
  );
}

/** The sites or relays above this one, of which one at a time is its parent. */
export class Upstream {
  readonly #agent = new Agent({ headersTimeout: PATIENCE, bodyTimeout: PATIENCE });
  #origins: readonly string[];

  constructor(origins: readonly string[]) {
    this.#origins = origins;
  }

  get count(): number {
    return this.#origins.length;
  }

  get parent(): string {
    return this.#origins[0] ?? '';
  }

  moveOn(): void {
    this.#origins = [...this.#origins.slice(1), this.parent];
  }

  send(request: Request, origin = this.parent): Promise<Dispatcher.ResponseData> {
    return this.#agent.request({ ...request, origin, path: API + request.path });
  }

  async ask(request: Request, origin?: string): Promise<Answer> {
    const { statusCode: status, headers, body } = await this.send(request, origin);
    return { status, headers, text: await body.text() };
  }

  /** Asks the parent, and then the others until one can answer. */
  async askAny(request: Request): Promise<Answer> {
    for (const origin of this.#origins) {
      const answer = await this.ask(request, origin).catch(() => undefined);
      if (answer && answer.status < 500) return answer;
    }
    throw outOfTouch();
  }

  close(): Promise<void> {
    return this.#agent.destroy();
  }
}
