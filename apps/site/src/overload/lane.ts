import type { LaneLimits } from './lanes.js';

/** A full lane still takes this many from a caller, until it is a quarter over, so that a flood does not shut a desk out. */
const MODEST = 16;
const OVERFLOW = 1.25;
/** However slow a caller's requests are, this many of them may run. */
const FEWEST = 8;

/** What one caller has in a lane. */
interface Share<Item> {
  running: number;
  /** It halves with each slow request and grows with each quick one, so costly work waits here, where others can pass it. */
  window: number;
  readonly waiting: Item[];
}

/** Counts what runs and what waits, by caller. Callers take turns, and each one's requests keep their order. */
export class Lane<Item> {
  readonly #shares = new Map<string, Share<Item>>();
  /** Those with something waiting, the next first. */
  readonly #turns = new Set<Share<Item>>();
  #running = 0;
  #waiting = 0;

  constructor(private readonly limits: LaneLimits) {}

  get hasWaiting(): boolean {
    return this.#waiting > 0;
  }

  /** Whose limit one more would pass. */
  limitFor(caller: string): 'each' | 'all' | undefined {
    const { each, all } = this.limits.held;
    const share = this.#shares.get(caller);
    const own = share ? share.running + share.waiting.length : 0;
    if (own >= each) return 'each';
    return this.#running + this.#waiting >= (own < MODEST ? OVERFLOW * all : all) ? 'all' : undefined;
  }

  /** Starts one without a wait, if there is a place and nobody is passed. */
  tryStart(caller: string): boolean {
    const share = this.#shareOf(caller);
    if (this.hasWaiting || !this.#hasPlace(share)) return false;
    this.#start(share);
    return true;
  }

  enqueue(caller: string, item: Item): void {
    const share = this.#shareOf(caller);
    share.waiting.push(item);
    this.#waiting += 1;
    this.#turns.add(share);
  }

  startNext(): Item | undefined {
    if (this.#running >= this.limits.running.all) return undefined;
    for (const share of this.#turns) {
      if (!this.#hasPlace(share)) continue;
      const item = share.waiting.shift();
      this.#waiting -= 1;
      this.#start(share);
      this.#turns.delete(share);
      if (share.waiting.length > 0) this.#turns.add(share);
      return item;
    }
    return undefined;
  }

  finish(caller: string, wasSlow = false): void {
    const share = this.#shareOf(caller);
    share.window = Math.min(this.limits.running.each, wasSlow ? Math.max(FEWEST, share.window / 2) : share.window + 1);
    share.running -= 1;
    this.#running -= 1;
    if (share.running + share.waiting.length === 0) this.#shares.delete(caller);
  }

  /** Takes those out that should wait no longer. */
  remove(isOver: (item: Item) => boolean): Item[] {
    const removed: Item[] = [];
    for (const [caller, share] of this.#shares) {
      for (const item of share.waiting.splice(0)) (isOver(item) ? removed : share.waiting).push(item);
      if (share.waiting.length === 0) this.#turns.delete(share);
      if (share.running + share.waiting.length === 0) this.#shares.delete(caller);
    }
    this.#waiting -= removed.length;
    return removed;
  }

  #hasPlace({ running, window }: Share<Item>): boolean {
    return running < window && this.#running < this.limits.running.all;
  }

  #start(share: Share<Item>): void {
    share.running += 1;
    this.#running += 1;
  }

  #shareOf(caller: string): Share<Item> {
    let share = this.#shares.get(caller);
    if (!share) this.#shares.set(caller, (share = { running: 0, window: this.limits.running.each, waiting: [] }));
    return share;
  }
}
