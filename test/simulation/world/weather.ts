import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { Dice } from '../../../libs/domain/src/testing/random-requests.js';

/** The one source of every choice in a run. */
export class SeededDice extends Dice {
  readonly #generator;

  constructor(seed: number) {
    super([]);
    this.#generator = xoroshiro128plus(seed);
    // Neighbouring seeds would begin alike.
    this.#generator.jump();
  }

  override below(bound: number) {
    return bound > 1 ? uniformInt(this.#generator, 0, bound - 1) : 0;
  }
}

/** Each fault, and in usual weather the one chance in how many that it takes. */
const ODDS = {
  // At each await for the log or a disk
  'aggregator crashes': 250,
  'site crashes': 400,
  // At each call
  'append is slow': 30,
  'append is repeated': 20,
  'append is repeated much later': 10,
  'acknowledgement is lost': 40,
  'append fails': 60,
  'append fails, yet lands later': 60,
  'read is slow': 40,
  'bounds fail': 30,
  'commit fails': 30,
  // At each turn of the nemesis
  'aggregator is paused': 15,
  'aggregator stops cleanly': 20,
  'aggregator is cut off': 30,
  'site is cut off': 25,
  'partitions are rebalanced': 10,
  'replica is deleted': 80,
  'vault is compacted': 10,
  "broker's clock jumps": 25,
  "aggregator's clock jumps": 25,
  "site's clock jumps": 25,
  'several clocks jump together': 15,
  // At each rebalance
  'old owner is told late': 2,
  // At each start of an aggregator
  'aggregator has other rules': 3,
};
export type Fault = keyof typeof ODDS;
export const FAULTS = Object.keys(ODDS) as Fault[];

/** Each run leaves some faults out and has others in plenty, as an even mix would hide what only a few can do together. */
export function someWeather(dice: Dice): Map<Fault, number> {
  return new Map(
    FAULTS.filter(() => dice.below(3) > 0).map((fault) => [fault, Math.ceil(ODDS[fault] * dice.oneOf(0.4, 1, 1, 3))]),
  );
}
