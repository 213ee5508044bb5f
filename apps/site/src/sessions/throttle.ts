import { RateLimiterMemory } from 'rate-limiter-flexible';
import { Problem } from '../http/problem.js';

const WINDOW_SECONDS = 10 * 60;

/**
 * Slows the guessing of passwords. The tight limit is on a name at one address, so that a stranger cannot lock a
 * clerk out with a few guesses; wider ones cover one address trying many names, and many trying one.
 */
export class Throttle {
  readonly #pairs = new RateLimiterMemory({ points: 8, duration: WINDOW_SECONDS });
  readonly #singles = new RateLimiterMemory({ points: 100, duration: WINDOW_SECONDS });
  readonly #turns = new Map<string, Promise<unknown>>();

  /** An address's attempts take turns, or a burst would all pass before its first failure was counted. */
  attempt(name: string, address: string, isRight: () => Promise<boolean>): Promise<boolean> {
    const attempt = (this.#turns.get(address) ?? Promise.resolve()).then(() => this.#attempt(name, address, isRight));
    const turn = attempt
      .catch(() => {})
      .finally(() => {
        if (this.#turns.get(address) === turn) this.#turns.delete(address);
      });
    this.#turns.set(address, turn);
    return attempt;
  }

  async #attempt(name: string, address: string, isRight: () => Promise<boolean>): Promise<boolean> {
    const pair = `${name} ${address}`;
    const limits = [
      [this.#pairs, pair],
      [this.#singles, name],
      [this.#singles, address],
    ] as const;
    for (const [limiter, key] of limits) {
      const used = await limiter.get(key);
      if (!used || used.remainingPoints > 0 || used.msBeforeNext <= 0) continue;
      const seconds = Math.ceil(used.msBeforeNext / 1000);
      throw new Problem(
        429,
        'too-many-attempts',
        `Too many wrong passwords. Try again in ${seconds} seconds.`,
        {},
        seconds,
      );
    }
    if (await isRight()) {
      await this.#pairs.delete(pair);
      return true;
    }
    for (const [limiter, key] of limits) await limiter.penalty(key);
    return false;
  }
}
