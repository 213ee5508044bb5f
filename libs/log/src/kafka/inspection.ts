import { addressOf, Cluster } from './cluster.js';
import { firstContact } from './first-contact.js';
import type { Metadata } from './internals.js';
import { describe } from './outage.js';
import type { KafkaSettings } from './settings.js';
import { checkTopics } from './topics.js';
import { quorumTimeExchange } from './wire/quorum-time.js';

/** Asks a cluster what a boot asks, and a little more. It creates and writes nothing. */
export class KafkaInspection implements Disposable {
  private constructor(
    private readonly cluster: Cluster,
    private readonly metadata: Metadata,
  ) {}

  /** @throws {LogSetupError} if no broker will talk. */
  static async open(settings: KafkaSettings): Promise<KafkaInspection> {
    const cluster = new Cluster(settings);
    try {
      return new KafkaInspection(cluster, await firstContact(cluster));
    } catch (error) {
      cluster.close();
      throw error;
    }
  }

  /** Each by the address that it advertises, with the reason if it does not answer there. */
  brokers(): Promise<{ address: string; silence?: string }[]> {
    const asked = this.metadata.brokers.map(addressOf).map(async (address) => {
      try {
        await this.cluster.line(address).metadata([]);
        return { address };
      } catch (error) {
        return { address, silence: describe(error) };
      }
    });
    return Promise.all(asked);
  }

  /** Of the topics that exist. */
  get partitions(): { name: string; hasLeader: boolean; replicas: number; inStep: number }[] {
    return this.metadata.topicMetadata.flatMap(({ topic, partitionMetadata }) =>
      partitionMetadata.map(({ partitionId, leader, replicas, isr }) => ({
        name: `${topic}/${partitionId}`,
        hasLeader: leader >= 0,
        replicas: replicas.length,
        inStep: isr.length,
      })),
    );
  }

  /** Gives the topics that a start would create. @throws {LogSetupError} whatever would refuse that start. */
  checkTopics(warn: (warning: string) => void): Promise<string[]> {
    return checkTopics(this.cluster, this.metadata, warn);
  }

  /** How far this machine's clock is ahead of the controller's, in milliseconds, if the cluster tells. */
  async clockLead(): Promise<number | undefined> {
    const asked = Date.now();
    const answer = await this.cluster
      .anyLine()
      .send(quorumTimeExchange())
      .catch(() => undefined);
    const [time] = answer?.places.values() ?? [];
    return time && (asked + Date.now()) / 2 - time;
  }

  [Symbol.dispose](): void {
    this.cluster.close();
  }
}
