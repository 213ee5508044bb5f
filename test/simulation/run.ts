import type { Decide } from '@roomlog/domain';
import { partitioner } from '@roomlog/log';
import { DAY, MINUTE } from '../../libs/domain/src/testing/chain.js';
import { demand } from '../../libs/domain/src/testing/simulation/auditor.js';
import { LogAuditor } from './audit/log-auditor.js';
import { SiteAuditor } from './audit/site-auditor.js';
import { Callers } from './callers.js';
import { Day } from './day.js';
import { Broker } from './log/broker.js';
import { Group } from './log/group.js';
import { Nemesis, type Deployment } from './nemesis.js';
import { AggregatorMachine } from './services/aggregator.js';
import type { Disk } from './services/disk.js';
import { SiteMachine } from './services/site.js';
import type { World } from './world/world.js';

/** Longer than any append is delayed, any fault lasts, and anything waits to be repeated. */
const QUIET = 2 * MINUTE;

const LAYOUTS = [2, 3, 3, 4].map((partitions) => ({ partitions, partitionOf: partitioner(partitions) }));

export interface RunOptions {
  readonly errands: number;
  readonly folder: string;
  /** One more than there may be sites. */
  readonly disks: readonly Disk[];
  readonly tamper?: (rules: Decide, run: Run) => Decide;
}

/** One seed's story: a hotel is furnished, has a stormy day, and must then come to rest with every promise kept. */
export class Run implements Deployment {
  readonly broker;
  readonly group;
  readonly aggregators;
  readonly sites;
  readonly #log;
  readonly #siteAuditor;
  readonly #day;

  constructor(
    private readonly world: World,
    private readonly options: RunOptions,
  ) {
    const { dice } = world;
    const layout = dice.oneOf(...LAYOUTS);
    const { partitions } = layout;
    this.#log = new LogAuditor(world, partitions);
    this.#siteAuditor = new SiteAuditor(this.#log);
    const broker = (this.broker = new Broker(world, partitions, this.#log.witness));
    const group = (this.group = new Group(world, partitions));
    const { folder, tamper = (rules) => rules } = options;
    const parts = { broker, group, layout, folder, tamper: (rules: Decide) => tamper(rules, this) };
    this.aggregators = Array.from(
      { length: dice.oneOf(2, 2, 3) },
      (_, index) => new AggregatorMachine(world, `aggregator-${index + 1}`, parts),
    );
    this.sites = Array.from({ length: dice.oneOf(2, 2, 2, 3) }, (_, index) => this.#site(index));
    this.#day = new Day(
      world,
      new Callers(world, this.sites, this.#log, this.#siteAuditor),
      this.#log,
      layout.partitionOf,
    );
  }

  #site(index: number) {
    const parts = { broker: this.broker, disk: this.options.disks[index]!, watch: this.#siteAuditor.watch };
    return new SiteMachine(this.world, `site-${index + 1}`, parts);
  }

  async play() {
    const { world } = this;
    for (const machine of [...this.aggregators, ...this.sites]) machine.start();
    await this.#until(() => this.sites.every(({ site }) => site), 'the sites start');
    await this.#day.furnish();

    world.isCalm = false;
    const errands = await this.#storm();
    world.isCalm = true;
    world.note('the storm is over');
    await this.#until(() => errands.size === 0, 'every caller gets an answer');
    await this.#comeToRest();
    if (world.dice.below(4) === 0) {
      world.leap(3 * DAY);
      await this.#comeToRest();
    }
    await this.#inspectReplicas();
  }

  /** Gives the errands that are still under way. */
  async #storm() {
    const { world } = this;
    const { dice } = world;
    const nemesis = new Nemesis(world, this);
    const errands = new Set<Promise<unknown>>();
    const pace = dice.oneOf(100, 500, 500, 3000);
    for (let count = 0; count < this.options.errands; count++) {
      const errand: Promise<unknown> = this.#day.someErrand().then(() => errands.delete(errand), world.fail);
      errands.add(errand);
      nemesis.takeTurn();
      await world.sleep(dice.below(dice.below(20) === 0 ? 3 * MINUTE : pace));
      // A storm that is too much for the hotel would otherwise turn into nothing but retries.
      while (errands.size > 30) await Promise.race(errands);
    }
    return errands;
  }

  async #until(holds: () => boolean, promise: string) {
    const { world } = this;
    for (let [wait, waited] = [50, 0]; !holds(); wait = Math.min(2 * wait, 10_000)) {
      demand((waited += wait) < 60 * MINUTE, promise);
      await world.sleep(wait);
    }
  }

  async #comeToRest() {
    const { world, broker } = this;
    const from = world.elapsed;
    await this.#until(() => world.elapsed > Math.max(from, broker.lastWrite) + QUIET, 'the log falls quiet');
    this.#log.inspect(world.now - QUIET / 2);
  }

  async #inspectReplicas() {
    const { world, broker } = this;
    broker.compact();
    const values = this.#log.chains.flatMap((_, partition) => broker.partition('vault', partition).records);
    this.#log.secrets.inspect('the vault', Buffer.concat(values.map(({ value }) => value)));

    const rebuilt = this.#site(this.sites.length);
    rebuilt.start();
    await this.#until(() => rebuilt.site !== undefined, 'a new site starts');
    const rowsOf = async (machine: SiteMachine) => {
      const rows = await machine.call(async (site) => {
        await site.positions.reachEnd();
        return this.#siteAuditor.inspect(machine, site);
      });
      demand(rows !== undefined, 'every site is up', machine.name);
      return rows!;
    };
    world.note('the replicas are compared');
    const afresh = await rowsOf(rebuilt);
    for (const machine of this.sites) this.#siteAuditor.compare(await rowsOf(machine), afresh);
  }
}
