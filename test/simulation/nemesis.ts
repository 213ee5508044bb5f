import { DAY, MINUTE } from '../../libs/domain/src/testing/chain.js';
import type { Broker } from './log/broker.js';
import type { Group } from './log/group.js';
import type { AggregatorMachine } from './services/aggregator.js';
import type { SiteMachine } from './services/site.js';
import type { Machine } from './world/process.js';
import type { World } from './world/world.js';

export interface Deployment {
  readonly broker: Broker;
  readonly group: Group;
  readonly aggregators: readonly AggregatorMachine[];
  readonly sites: readonly SiteMachine[];
}

interface Clock {
  skew: number;
}

/** Deals the faults that no call sets off. */
export class Nemesis {
  constructor(
    private readonly world: World,
    private readonly deployment: Deployment,
  ) {}

  takeTurn() {
    const { world } = this;
    const { dice } = world;
    const { broker, group, aggregators, sites } = this.deployment;
    const [aggregator, site, leader] = [dice.oneOf(...aggregators), dice.oneOf(...sites), dice.oneOf(...broker.clocks)];
    if (aggregator.process && world.strikes('aggregator is paused', aggregator.name)) {
      aggregator.process.pausedUntil = Math.max(aggregator.process.pausedUntil, this.#someEnd());
      group.miss();
    }
    if (world.strikes('aggregator stops cleanly', aggregator.name)) aggregator.stop();
    if (world.strikes('aggregator is cut off', aggregator.name)) {
      this.#cutOff(aggregator);
      group.miss();
    }
    if (world.strikes('site is cut off', site.name)) this.#cutOff(site);
    if (world.strikes('partitions are rebalanced')) group.rebalance();
    if (world.strikes('replica is deleted', site.name)) site.deleteReplica();
    if (world.strikes('vault is compacted')) broker.compact();
    if (world.strikes("broker's clock jumps")) this.#jump([leader]);
    if (world.strikes("aggregator's clock jumps", aggregator.name)) this.#jump([aggregator]);
    if (world.strikes("site's clock jumps", site.name)) this.#jump([site]);
    if (world.strikes('several clocks jump together')) this.#jump([...broker.clocks, site, aggregator]);
  }

  #someEnd() {
    const { dice, elapsed } = this.world;
    return elapsed + dice.below(dice.oneOf(1000, 5000, 15_000, 100_000));
  }

  #cutOff(machine: Machine) {
    machine.cutOffUntil = Math.max(machine.cutOffUntil, this.#someEnd());
  }

  /** Each is put right after a while. Keys are remembered for seven days, so no two clocks are as far apart. */
  #jump(clocks: readonly Clock[]) {
    const { world } = this;
    const skew =
      world.dice.oneOf(1, -1) * world.dice.oneOf(2000, 40_000, 3 * MINUTE, 10 * MINUTE, 120 * MINUTE, 3 * DAY);
    world.count(skew > 0 ? 'a clock jumps ahead' : 'a clock jumps back', `by ${skew}`);
    for (const clock of clocks) clock.skew = skew;
    world.after(this.#someEnd() - world.elapsed, () => {
      world.note(`the clocks that were ${skew} out are put right`);
      for (const clock of clocks) clock.skew = 0;
    });
  }
}
