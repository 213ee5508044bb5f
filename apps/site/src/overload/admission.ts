import { Logger } from '@nestjs/common';
import { Problem } from '../http/problem.js';
import { Lane } from './lane.js';
import { LANES, type AdmissionLimits, type LaneName } from './lanes.js';
import { Pacer } from './pacer.js';

export const LONGEST_WAIT = 60_000;
const SWEEP_EVERY = 1000;
const SLOW = 250;
/**
 * Hanging up does not free a place at once, as the work goes on. But Nest and Fastify drop some answers for such a caller
 * without a word, so the place is freed after this long.
 */
const LINGER = 3000;
const WARN_EVERY = 10 * 60_000;

const REFUSALS = {
  each: new Problem(429, 'too-many-requests', 'You have too many requests under way. Nothing was changed: try again.'),
  all: new Problem(503, 'overloaded', 'This site has too many requests under way. Nothing was changed: try again.'),
};

/** A request, from its headers to its answer. */
export interface Applicant {
  readonly lane: LaneName;
  readonly caller: string;
  /** Nobody is left to read an answer. */
  readonly userId?: string;
  isGone(): boolean;
  start(): void;
  refuse(problem: Problem): void;
  /** For admission to keep. */
  run?: Run;
}

interface Run {
  readonly applicant: Applicant;
  readonly since: number;
  /** Among those that are running. */
  index: number;
  /** From when its caller is known to be gone. */
  goneSince?: number;
}

interface Waiting {
  readonly applicant: Applicant;
  readonly since: number;
}

/** Starts a request, has it wait its turn, or refuses it. */
export class Admission {
  readonly pacer = new Pacer(() => this.#startNext());
  readonly #lanes: Record<LaneName, Lane<Waiting>>;
  /** The next to be served first. */
  readonly #rotation: Lane<Waiting>[];
  /** No Map, whose outgrown tables would keep every request alive until a full collection. */
  readonly #running: Run[] = [];
  #sweeper: NodeJS.Timeout | undefined;
  #warned = -Infinity;

  constructor(limits?: AdmissionLimits) {
    const lanes = Object.entries({ ...LANES, ...limits }).map(([name, each]) => [name, new Lane(each)]);
    this.#lanes = Object.fromEntries(lanes) as Record<LaneName, Lane<Waiting>>;
    this.#rotation = Object.values(this.#lanes);
  }

  apply(applicant: Applicant): void {
    const { caller } = applicant;
    const lane = this.#lanes[applicant.lane];
    const limit = lane.limitFor(caller);
    if (limit) return this.#refuse(applicant, limit);
    this.#sweepSoon();
    if (this.pacer.hasTime && lane.tryStart(caller)) return this.#start(applicant);
    lane.enqueue(caller, { applicant, since: performance.now() });
    this.pacer.wake();
  }

  finish(applicant: Applicant): void {
    const { run } = applicant;
    if (!run) return;
    applicant.run = undefined;
    const last = this.#running.pop() as Run;
    if (last !== run) this.#running[(last.index = run.index)] = last;
    const lane = this.#lanes[applicant.lane];
    lane.finish(applicant.caller, performance.now() - run.since > SLOW);
    if (lane.hasWaiting) this.pacer.wake();
  }

  #start(applicant: Applicant): void {
    applicant.run = { applicant, since: performance.now(), index: this.#running.length };
    this.#running.push(applicant.run);
    applicant.start();
  }

  #startNext(): boolean {
    for (const [index, lane] of this.#rotation.entries()) {
      const applicant = lane.startNext()?.applicant;
      if (!applicant) continue;
      this.#rotation.push(...this.#rotation.splice(index, 1));
      if (applicant.isGone()) lane.finish(applicant.caller);
      else this.#start(applicant);
      return true;
    }
    return false;
  }

  #sweepSoon(): void {
    if (!this.#sweeper) this.#sweeper = setTimeout(() => this.#sweep(), SWEEP_EVERY).unref();
  }

  #sweep(): void {
    this.#sweeper = undefined;
    const now = performance.now();
    for (const lane of this.#rotation) {
      for (const { applicant } of lane.remove((each) => now - each.since > LONGEST_WAIT || each.applicant.isGone()))
        if (!applicant.isGone()) this.#refuse(applicant, 'all');
    }
    for (const run of this.#running.slice()) {
      const { applicant } = run;
      if (applicant.isGone() && now - (run.goneSince ??= now) >= LINGER) this.finish(applicant);
    }
    if (this.#running.length > 0 || this.#rotation.some((lane) => lane.hasWaiting)) this.#sweepSoon();
  }

  #refuse(applicant: Applicant, limit: keyof typeof REFUSALS): void {
    const now = performance.now();
    if (now - this.#warned > WARN_EVERY) {
      this.#warned = now;
      // An address is personal, and a user's id is not.
      const who = applicant.userId ?? 'a caller who is not known';
      new Logger('HTTP').warn(`Overloaded: refusing ${applicant.lane}, the first of them from ${who}.`);
    }
    applicant.refuse(REFUSALS[limit]);
  }
}
