import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { Installation, type Moment } from './installation.js';

/** Then a new installation begins, so that first starts are killed again and again too. */
const KILLS_OF_ONE = 12;
const FIRST: readonly Moment[] = ['first start', 'first admin'];
const LATER: readonly Moment[] = ['erasure', 'snapshots', 'start', 'bookings', 'bookings'];

export interface Tally {
  readonly kills: Partial<Record<Moment, number>>;
  installations: number;
  bookings: number;
  erasures: number;
}

/**
 * Kills `roomlog start` so many times, and throws if anything that was acknowledged is lost or doubled. The seed gives the
 * moments. What the process has reached by then is up to the machine.
 */
export async function killOften(count: number, seed: number, progress?: (tally: Tally) => void): Promise<Tally> {
  const random = xoroshiro128plus(seed);
  random.jump();
  const tally: Tally = { kills: {}, installations: 0, bookings: 0, erasures: 0 };
  const opening = { took: 500 };
  const deck: Moment[] = [];
  // Without putting back, so that a short run has every kind.
  const draw = (): Moment | undefined => {
    if (deck.length === 0) deck.push(...LATER);
    return deck.splice(uniformInt(random, 0, deck.length - 1), 1)[0];
  };

  for (let done = 0; done < count; progress?.(tally)) {
    await using installation = new Installation(opening);
    try {
      for (let round = 0; round < KILLS_OF_ONE && done < count; round++) {
        const moment = FIRST[round] ?? draw() ?? 'bookings';
        if (!(await installation.kill(moment, uniformInt(random, 0, 1000) / 1000))) continue;
        tally.kills[moment] = (tally.kills[moment] ?? 0) + 1;
        done += 1;
      }
      await installation.verify();
    } catch (cause) {
      throw new Error(`after ${done} kills of seed ${seed}: ${String(cause)}`, { cause });
    }
    tally.installations += 1;
    tally.bookings += installation.guests.acknowledged.size;
    tally.erasures += installation.guests.erasures.size;
  }
  return tally;
}
