import { setTimeout as sleep } from 'node:timers/promises';
import { isFinal, type Entry, type History } from '../history.js';
import { until } from '../until.js';
import type { Answer, Call, Sites } from './sites.js';

const RETRY_PAUSE_MS = 300;
const PATIENCE_MS = 180_000;
const SETTLING_MS = 60_000;

/** A booking's title is its key, and starts with one of these. Each has a subscription of its own. */
export const PREFIXES = ['a-', 'b-', 'c-'];

export interface Write extends Call {
  readonly key: string;
  readonly kind: Entry<'asked'>['kind'];
  readonly bookingId?: string;
}

interface Undecided {
  readonly write: Write;
  readonly site: string;
  readonly statusPath: string;
  readonly queued: boolean;
}

/** Sends writes as the API's manual says, and records every answer. */
export class Writer {
  readonly #undecided = new Map<string, Undecided>();
  #keys = 0;

  constructor(
    private readonly sites: Sites,
    private readonly history: History,
  ) {}

  newKey(): string {
    return `${PREFIXES[this.#keys % PREFIXES.length]}${this.#keys++}`;
  }

  send(site: string, write: Write): Promise<Answer> {
    this.history.add('asked', { key: write.key, kind: write.kind, bookingId: write.bookingId });
    return this.repeat(site, write);
  }

  async repeat(site: string, write: Write): Promise<Answer> {
    const answer = await this.#ask(site, write.key, write);
    const { statusPath, reply } = answer;
    const queued = reply.code === 'queued';
    if (statusPath) this.#undecided.set(`${write.key} at ${site}`, { write, site, statusPath, queued });
    return answer;
  }

  /** Goes from site to site with the same key, until there is a decision. */
  async seeThrough(write: Write, first: Answer): Promise<Answer> {
    let answer = first;
    for (const deadline = performance.now() + PATIENCE_MS; !isFinal(answer.reply) && performance.now() < deadline;) {
      await sleep(RETRY_PAUSE_MS);
      answer = await this.repeat(this.sites.after(answer.reply.site), write);
    }
    return answer;
  }

  /** Follows every 202 to its end, also of writes that were answered elsewhere. */
  async settle(): Promise<void> {
    const round = async (): Promise<boolean> => {
      for (const [name, { write, site, statusPath, queued }] of this.#undecided) {
        const { reply } = await this.#ask(site, write.key, { method: 'GET', path: statusPath });
        if (isFinal(reply)) this.#undecided.delete(name);
        // It may have died with its site. One that was queued is on disk, and must need no help.
        else if (!queued) await this.repeat(site, write);
      }
      return this.#undecided.size === 0;
    };
    await until(round, SETTLING_MS, RETRY_PAUSE_MS);
  }

  async #ask(site: string, key: string, call: Call): Promise<Answer> {
    const answer = await this.sites.call(site, call);
    this.history.add('answered', { key, ...answer.reply });
    return answer;
  }
}
