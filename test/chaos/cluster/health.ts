import type { Broker } from '../../../libs/log/src/kafka/internals.js';
import { Line } from '../../../libs/log/src/kafka/line.js';
import type { PartitionMetadata } from '../../../libs/log/src/kafka/wire/metadata.js';

const TOPICS = ['commands', 'events', 'vault', '__consumer_offsets'];

interface GroupDescriber extends Broker {
  describeGroups(request: { groupIds: string[] }): Promise<{ groups: { state: string; members: unknown[] }[] }>;
}

/** Asks Kafka whether it is whole again. */
export class Health {
  readonly #lines: Line[];

  constructor(
    addresses: readonly string[],
    private readonly aggregators: number,
  ) {
    this.#lines = addresses.map(
      (address) => new Line(address, { brokers: [], prefix: '', fsync: true, create: false }),
    );
  }

  /** Every broker is asked, as one that was away goes on saying for a while that all is well. */
  async brokersKnowEachOther(): Promise<boolean> {
    const known = await this.#askEach(async (line) => (await line.metadata([])).brokers.length === this.#lines.length);
    return known.every(Boolean);
  }

  async isWhole(): Promise<boolean> {
    return (await this.#replicasAreInStep()) && (await this.#aggregatorsHaveShares());
  }

  close(): void {
    for (const line of this.#lines) line.close();
  }

  async #replicasAreInStep(): Promise<boolean> {
    const isSound = ({ leader, replicas, isr }: PartitionMetadata): boolean =>
      leader === replicas[0] && isr.length === this.#lines.length;
    const sound = await this.#askEach(async (line) => {
      const { topicMetadata } = await line.metadata(TOPICS);
      return topicMetadata.every(({ partitionMetadata: all }) => all.length > 0 && all.every(isSound));
    });
    return sound.every(Boolean);
  }

  /** Only the group's coordinator answers. */
  async #aggregatorsHaveShares(): Promise<boolean> {
    const stable = await this.#askEach(async (line) => {
      const request = { groupIds: ['aggregators'] };
      const { groups } = await line.call((broker) => (broker as GroupDescriber).describeGroups(request));
      return groups.some(({ state, members }) => state === 'Stable' && members.length === this.aggregators);
    });
    return stable.includes(true);
  }

  #askEach(ask: (line: Line) => Promise<boolean>): Promise<boolean[]> {
    return Promise.all(this.#lines.map((line) => ask(line).catch(() => false)));
  }
}
