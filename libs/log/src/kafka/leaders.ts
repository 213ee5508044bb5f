import type { Metadata } from './wire/metadata.js';

/** Epochs start afresh when a topic is made anew, so one that no broker has named for this long is given up. */
const MEMORY_MS = 30_000;

interface Leader {
  readonly address: string | undefined;
  readonly epoch: number;
  readonly heardAt: number;
}

export function addressOf({ host, port }: { host: string; port: number }): string {
  return `${host}:${port}`;
}

/** Who leads each partition. A broker that was paused or cut off still names itself, so the greatest epoch counts. */
export class Leaders {
  readonly #byTopic = new Map<string, Leader[]>();

  of(topic: string, partition: number): string | undefined {
    return this.#byTopic.get(topic)?.[partition]?.address;
  }

  learn({ brokers, topicMetadata }: Metadata, now: number): void {
    const addresses = new Map(brokers.map((broker) => [broker.nodeId, addressOf(broker)]));
    for (const { topic, partitionMetadata } of topicMetadata) {
      const leaders = this.#byTopic.get(topic) ?? [];
      this.#byTopic.set(topic, leaders);
      for (const { partitionId, leader, leaderEpoch: epoch } of partitionMetadata) {
        const known = leaders[partitionId];
        if (known && epoch < known.epoch && now - known.heardAt < MEMORY_MS) continue;
        leaders[partitionId] = { address: addresses.get(leader), epoch, heardAt: now };
      }
    }
  }
}
