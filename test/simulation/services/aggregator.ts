import { decide, refuseAsTooLarge, type Decide, type Layout } from '@roomlog/domain';
import { BatchTransport, PartitionPattern, type Log } from '@roomlog/log';
import { PartitionsController } from '../../../apps/aggregator/src/partitions.controller.js';
import { Snapshots } from '../../../apps/aggregator/src/snapshots.js';
import type { Broker } from '../log/broker.js';
import { Connection } from '../log/connection.js';
import type { Group } from '../log/group.js';
import { Machine, type Process } from '../world/process.js';
import type { World } from '../world/world.js';

/** Two writers with the same rules write the same bytes, which would leave the chain nothing to settle. */
const otherRules: Decide = (state, input, layout) => {
  const decision = decide(state, input, layout);
  const refuses = decision.value && decision.command?.request.type === 'BookRoom' && input.offset % 4 === 0;
  return { ...(refuses ? refuseAsTooLarge(decision) : decision), rules: decision.rules + 1 };
};

/** The real snapshots, in real files. */
class ScheduledSnapshots extends Snapshots {
  constructor(
    private readonly process: Process,
    private readonly connection: Log,
    private readonly place: string,
  ) {
    super(connection, place);
  }

  override async load(partition: number) {
    const { process, connection } = this;
    await process.wait(process.world.dice.below(20));
    // It reads its file and then asks the log, which can answer only once time goes on.
    let goOn!: () => void;
    process.world.standStillFor(new Promise<void>((resolve) => (goOn = resolve)));
    const log = new Proxy(connection, {
      get: (_, name: 'bounds' | 'read') => (goOn(), connection[name].bind(connection)),
    });
    const folded = await new Snapshots(log, this.place).load(partition).finally(goOn);
    if (folded) process.world.count('a snapshot is used');
    return folded;
  }

  override save(...what: Parameters<Snapshots['save']>) {
    return this.process.finish(super.save(...what));
  }
}

export interface AggregatorParts {
  readonly broker: Broker;
  readonly group: Group;
  readonly layout: Layout;
  readonly folder: string;
  /** Plants a fault in the rules. */
  readonly tamper: (rules: Decide) => Decide;
}

/** The real transport and controller, joined as Nest would join them. */
export class AggregatorMachine extends Machine {
  readonly kind = 'aggregator';
  #transport: BatchTransport | undefined;

  constructor(
    world: World,
    name: string,
    private readonly parts: AggregatorParts,
  ) {
    super(world, name);
  }

  protected async boot(process: Process) {
    const { broker, group, layout, folder, tamper } = this.parts;
    const log = new Connection(process, broker, group);
    const controller = new PartitionsController({
      log,
      layout,
      snapshots: new ScheduledSnapshots(process, log, `${folder}/${this.name}`),
      decide: tamper(this.world.strikes('aggregator has other rules', this.name) ? otherRules : decide),
    });
    const transport = (this.#transport = new BatchTransport(log));
    transport.addHandler(PartitionPattern.Take, controller.take.bind(controller));
    transport.addHandler(PartitionPattern.Commands, controller.decide.bind(controller));
    transport.addHandler(PartitionPattern.Release, controller.release.bind(controller));
    transport.listen((error) => error && this.world.fail(error));
  }

  stop() {
    this.process?.later(0, () => this.#transport?.close().then(() => this.crash()));
  }

  override crash() {
    this.#transport = undefined;
    super.crash();
    this.parts.group.miss();
  }
}
