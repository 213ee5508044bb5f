import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { Allocation, Conference } from '@roomlog/allocation';
import { Problem } from '../http/problem.js';

export const PLANS_AT_ONCE = 4;
/** Well short of the 15 seconds after which the web app gives up on a site, and asks again. */
const LONGEST_PLAN_SECONDS = 10;

export type Allocate = (conference: Conference) => Promise<Allocation>;

export const tooLarge = (why: string): Problem =>
  new Problem(422, 'too-much-to-plan', `${why} Name fewer rooms or slots, or plan one day at a time.`);

function startThread(): Worker {
  const entry = join(import.meta.dirname, 'allocation-thread');
  if (!import.meta.url.endsWith('.ts')) return new Worker(`${entry}.js`);
  // Tests run the source, which a thread cannot load by itself.
  return new Worker(`require('tsx/cjs'); require(${JSON.stringify(`${entry}.ts`)})`, { eval: true });
}

/** Lends threads for the search, which can take seconds. */
@Injectable()
export class Allocator implements OnApplicationShutdown {
  readonly #threads = new Set<Worker>();
  #spare: Worker | undefined;
  #running = 0;

  /** The turn and its deadline cover the making of the question too, as that takes the request thread's time. */
  async inTurn<Result>(plan: (allocate: Allocate, deadline: AbortSignal) => Promise<Result>): Promise<Result> {
    if (this.#running === PLANS_AT_ONCE)
      throw new Problem(503, 'overloaded', 'This site is working out other plans. Try again in a moment.');
    this.#running++;
    const deadline = AbortSignal.timeout(LONGEST_PLAN_SECONDS * 1000);
    try {
      return await plan((conference) => this.#allocate(conference, deadline), deadline);
    } catch (error) {
      throw deadline.aborted ? tooLarge(`No plan was found in ${LONGEST_PLAN_SECONDS} seconds.`) : error;
    } finally {
      this.#running--;
    }
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([...this.#threads].map((thread) => this.#end(thread)));
  }

  async #allocate(conference: Conference, signal: AbortSignal): Promise<Allocation> {
    const thread = this.#spare ?? startThread();
    this.#spare = undefined;
    this.#threads.add(thread);
    thread.unref();
    try {
      // oxlint-disable-next-line unicorn/require-post-message-target-origin
      thread.postMessage(conference);
      const [allocation] = (await once(thread, 'message', { signal })) as [Allocation];
      this.#spare ??= thread;
      return allocation;
    } finally {
      if (thread !== this.#spare) void this.#end(thread);
    }
  }

  #end(thread: Worker): Promise<number> {
    this.#threads.delete(thread);
    return thread.terminate();
  }
}
