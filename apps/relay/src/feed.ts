import { setTimeout as sleep } from 'node:timers/promises';
import { Logger } from '@nestjs/common';
import type { Outlets } from '@roomlog/streaming';
import { AccountRefusedError } from './account.js';
import type { Links } from './link.js';
import { Refusal } from './refusal.js';
import type { Timing } from './relay-settings.js';
import type { Seating } from './seating.js';
import type { Upstream } from './upstream.js';

/** Between rounds of all the parents. A link that ends sooner than this counts as a failure too. */
const PAUSE = 1000;

/** Keeps the relay's one link open. A change of filters, a rewind and a failover are all a new link from a cursor. */
export class Feed {
  /** False from when every parent has failed in turn, until one answers. */
  inTouch = false;
  readonly #logger = new Logger('Relay');
  readonly #stopped = new AbortController();
  /** What each parent last failed of, so that an outage is logged once. */
  readonly #faults = new Map<string, string>();
  #failures = 0;

  constructor(
    private readonly upstream: Upstream,
    private readonly links: Links,
    private readonly seating: Seating,
    private readonly outlets: Outlets,
    private readonly timing: Timing,
  ) {}

  /** Resolves with the first link, and rejects if the relay's own user is refused before that. */
  start(): Promise<void> {
    return new Promise((resolve, reject) => void this.#run(resolve).catch(reject));
  }

  stop(): void {
    this.inTouch = false;
    this.#stopped.abort();
  }

  async #run(onLinked: () => void): Promise<void> {
    const { signal } = this.#stopped;
    let hasLinked = false;
    while (!signal.aborted) {
      let linkedAt = Infinity;
      try {
        await this.#follow(() => {
          [hasLinked, linkedAt] = [true, performance.now()];
          onLinked();
        });
        this.#failures = 0;
      } catch (error) {
        if (error instanceof AccountRefusedError && !hasLinked) throw error;
        this.#failures = performance.now() - linkedAt > PAUSE ? 0 : this.#failures + 1;
        if (!signal.aborted) await this.#moveOn(error);
      }
    }
  }

  async #follow(onLinked: () => void): Promise<void> {
    const { seating } = this;
    const plan = seating.plan();
    const link = await this.links.open(plan.filters, plan.from);
    if (this.#faults.size > 0) this.#logger.log(`Following ${this.upstream.parent}`);
    this.#faults.clear();
    this.inTouch = !this.#stopped.signal.aborted;
    seating.linked(link, plan);
    onLinked();
    const review = setInterval(() => seating.wantsAnotherThan(link) && link.close(), this.timing.gather);
    try {
      await link.read(
        (frame) => seating.tell(frame),
        () => this.outlets.flush(),
      );
    } finally {
      clearInterval(review);
      seating.unlinked(link);
    }
  }

  async #moveOn(error: unknown): Promise<void> {
    const { parent, count } = this.upstream;
    const fault = error instanceof Error ? error.message || error.name : String(error);
    if (this.#faults.get(parent) !== fault) this.#logger.warn(`No stream from ${parent}: ${fault}`);
    this.#faults.set(parent, fault);
    if (error instanceof Refusal && error.code === 'log-replaced') {
      this.seating.refuseNewcomers();
      this.seating.startAfresh();
      this.outlets.endAll();
      return;
    }
    this.upstream.moveOn();
    if (this.#failures === 0 || this.#failures % count !== 0) return;
    this.inTouch = false;
    this.seating.refuseNewcomers();
    await sleep(PAUSE, undefined, { signal: this.#stopped.signal }).catch(() => {});
  }
}
