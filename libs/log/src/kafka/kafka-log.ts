import {
  appendAll,
  LogSetupError,
  type Bounds,
  type Log,
  type LogBatch,
  type NewRecord,
  type Ownership,
  type PartitionWork,
  type Topic,
} from '../log.js';
import { Appender } from './appender.js';
import { Cluster } from './cluster.js';
import { firstContact, LogUnreachableError } from './first-contact.js';
import { Membership } from './membership.js';
import { describe } from './outage.js';
import { Reads } from './reads.js';
import type { KafkaSettings } from './settings.js';
import { prepareTopics, type Prepared } from './topics.js';

export { LogUnreachableError, type KafkaSettings };

/** @throws {LogSetupError} if the brokers cannot be reached, or the topics are not fit for use. */
export async function openKafkaLog(settings: KafkaSettings): Promise<Log> {
  const cluster = new Cluster(settings);
  try {
    const metadata = await firstContact(cluster);
    // The first to answer may be behind the others.
    await cluster.survey();
    return new KafkaLog(cluster, await prepareTopics(cluster, metadata));
  } catch (error) {
    cluster.close();
    if (error instanceof LogSetupError) throw error;
    throw new LogUnreachableError(`Cannot use Kafka at ${settings.brokers.join(', ')}: ${describe(error)}`, {
      cause: error,
    });
  }
}

class KafkaLog implements Log {
  readonly commandSource = 'kafka';
  readonly appendsTogether = false;
  readonly partitions: number;
  readonly closesSegmentsAfter: number | undefined;
  readonly #appender: Appender;
  readonly #reads: Reads;
  readonly #memberships: Membership[] = [];
  #closed: Promise<void> | undefined;

  constructor(
    private readonly cluster: Cluster,
    { partitions, vaultSegmentMs }: Prepared,
  ) {
    this.partitions = partitions;
    this.closesSegmentsAfter = vaultSegmentMs;
    this.#appender = new Appender(cluster);
    this.#reads = new Reads(cluster);
  }

  async append(topic: Topic, partition: number, records: readonly NewRecord[]): Promise<number> {
    this.#checkOpen();
    this.#checkPartition(partition);
    // Kafka refuses an empty batch.
    if (records.length === 0) return ((await this.bounds(topic))[partition] as Bounds).end;
    return await this.#appender.append({ topic: this.cluster.settings.prefix + topic, partition }, records);
  }

  erase(partition: number, keys: readonly string[], value: string): Promise<void> {
    return appendAll(
      this,
      'vault',
      partition,
      keys.map((key) => ({ key, value })),
    );
  }

  bounds(topic: Topic): Promise<Bounds[]> {
    const name = this.cluster.settings.prefix + topic;
    const partitions = Array.from({ length: this.partitions }, (_, partition) => partition);
    return this.cluster.retry(`find the ends of ${name}`, () => this.cluster.bounds(name, partitions));
  }

  ping(): Promise<boolean> {
    return this.cluster.anyAnswers();
  }

  read(topic: Topic, partition: number, from: number, signal: AbortSignal): AsyncIterable<LogBatch> {
    this.#checkPartition(partition);
    return this.#reads.read(topic, partition, from, signal);
  }

  async own(work: PartitionWork): Promise<Ownership> {
    this.#checkOpen();
    const membership = new Membership(this.cluster, this.partitions, work);
    this.#memberships.push(membership);
    await membership.joined;
    return membership;
  }

  close(): Promise<void> {
    return (this.#closed ??= this.#close());
  }

  async #close(): Promise<void> {
    const released = this.#memberships.map((membership) => membership.release());
    this.#reads.close();
    await Promise.all([...released, this.#appender.close()]);
    this.cluster.close();
  }

  #checkOpen(): void {
    if (this.#closed) throw new Error('the log is closed');
  }

  #checkPartition(partition: number): void {
    if (Number.isInteger(partition) && partition >= 0 && partition < this.partitions) return;
    throw new RangeError(`there is no partition ${partition}`);
  }
}
