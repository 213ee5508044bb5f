import { DAY, may } from '../../../libs/domain/src/testing/chain.js';
import type { Process } from './process.js';
import { takeOver } from './surroundings.js';
import { SeededDice, someWeather, type Fault } from './weather.js';

const LONGEST_RUN = DAY;

/** What a simulated fault rejects with. Any other error is the product's. */
export class Mishap extends Error {
  constructor(fault: Fault) {
    super(`simulated: ${fault}`);
  }
}

/** How often each thing has happened. */
export class Tally extends Map<string, number> {
  add(what: string) {
    this.set(what, (this.get(what) ?? 0) + 1);
  }
}

/**
 * The scheduler. It takes one step at a time, each in one process, and lets all that follows from it come to rest before
 * the next. So nothing but the seed decides what happens, and in which order.
 */
export class World implements Disposable {
  readonly dice;
  readonly trace: string[] = [];
  /** The process that the present step belongs to. Its clock is the one that is read, and new timers die with it. */
  current: Process | undefined;
  isCalm = true;

  readonly #weather;
  readonly #surroundings;
  readonly #held: Promise<unknown>[] = [];
  #start = may(1);
  #failure: { error: unknown } | undefined;

  constructor(
    seed: number,
    readonly tally: Tally,
  ) {
    this.dice = new SeededDice(seed);
    this.#weather = someWeather(this.dice);
    this.#surroundings = takeOver(this);
    // A story that is stuck would otherwise wait for ever.
    this.after(LONGEST_RUN, () => this.fail(new Error('broken: the run comes to an end')));
  }

  /** Milliseconds since the run began. It never jumps. */
  get elapsed() {
    return this.#surroundings.clock.now;
  }

  /** What a clock that is right shows. */
  get now() {
    return this.#start + this.elapsed;
  }

  /** Every clock goes ahead, which saves living through days in which nothing happens. */
  leap(milliseconds: number) {
    this.note(`${milliseconds} ms pass`);
    this.#start += milliseconds;
  }

  note(what: string) {
    this.trace.push(`${this.elapsed} ${what}`);
  }

  count(what: string, detail = '') {
    this.tally.add(what);
    this.note(`${what} ${detail}`);
  }

  strikes(fault: Fault, victim = '') {
    const odds = this.#weather.get(fault);
    if (this.isCalm || !odds || this.dice.below(odds) > 0) return false;
    this.count(fault, victim);
    return true;
  }

  /** A step outside every process. */
  after(milliseconds: number, step: () => void) {
    return this.#surroundings.schedule(step, milliseconds);
  }

  sleep(milliseconds: number) {
    return new Promise<void>((resolve) => this.after(milliseconds, resolve));
  }

  /** Time stands still while a real file is read or written. */
  standStillFor(work: Promise<unknown>) {
    this.#held.push(work.catch(() => {}));
  }

  readonly fail = (error: unknown) => void (this.#failure ??= { error });

  async play(story: () => Promise<void>) {
    let isOver = false;
    void story().then(() => (isOver = true), this.fail);
    for (;;) {
      // A tick comes only once no promise has anything left to do.
      await new Promise((resolve) => process.nextTick(resolve));
      if (this.#held.length > 0) await Promise.all(this.#held.splice(0));
      else if (this.#failure) throw this.#failure.error;
      else if (isOver) return;
      else this.#step();
    }
  }

  #step() {
    const { clock } = this.#surroundings;
    this.current = undefined;
    try {
      clock.next();
    } catch (error) {
      this.fail(error);
    }
  }

  [Symbol.dispose]() {
    this.#surroundings.restore();
  }
}
