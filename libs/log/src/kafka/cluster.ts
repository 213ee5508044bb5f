import { setMaxListeners } from 'node:events';
import { LogSetupError, TOPICS, type Bounds } from '../log.js';
import type { Metadata } from './internals.js';
import { addressOf, Leaders } from './leaders.js';
import { Line } from './line.js';
import { Outage } from './outage.js';
import { explained } from './rights.js';
import type { KafkaSettings } from './settings.js';

/** How long an append, or a question about offsets, is tried before it fails. */
export const PATIENCE_MS = 30_000;

const EARLIEST = -2;
const LATEST = -1;
const READ_UNCOMMITTED = 0;

/** A broker that has lost the others answers a fetch as if nothing were new, so reads ask around without a failure too. */
const SURVEY_EVERY_MS = 5_000;
/** Of three brokers, two answer though one hangs, and one of those two knows better than a broker that was away. */
const SURVEY = { asked: 3, awaited: 2 };

export { addressOf };

/** Knows the brokers, and which of them leads each partition. */
export class Cluster {
  readonly #closing = new AbortController();
  readonly closed: AbortSignal = this.#closing.signal;
  readonly #lines = new Map<string, Line>();
  #addresses: readonly string[];
  #turn = 0;
  #answering = '';
  /** As the brokers name themselves, so each is here once. */
  #members: readonly string[] = [];
  readonly #leaders = new Leaders();
  #surveying: Promise<void> | undefined;
  #surveyedAt = 0;
  #surveys = 0;
  #refreshing: Promise<Metadata> | undefined;

  constructor(readonly settings: KafkaSettings) {
    this.#addresses = settings.brokers;
    setMaxListeners(0, this.closed);
  }

  /** The shared line to a broker, for requests that are answered at once. */
  line(address: string): Line {
    this.closed.throwIfAborted();
    const line = this.#lines.get(address) ?? new Line(address, this.settings);
    this.#lines.set(address, line);
    return line;
  }

  /** For requests that any broker can answer: the line that last gave the metadata. */
  anyLine(): Line {
    return this.line(this.#answering);
  }

  leader(topic: string, partition: number): string | undefined {
    return this.#leaders.of(topic, partition);
  }

  async metadata(address = this.#answering): Promise<Metadata> {
    const { prefix, brokers: seeds } = this.settings;
    const metadata = await this.line(address).metadata(TOPICS.map((topic) => prefix + topic));
    this.#answering = address;
    if (metadata.brokers.length > 0) this.#members = metadata.brokers.map(addressOf);
    this.#addresses = [...new Set([...seeds, ...this.#members])];
    this.#leaders.learn(metadata, performance.now());
    return metadata;
  }

  /** Asks the brokers in turn, so one that hangs, or is cut off from the others, is not asked twice running. */
  refresh(): Promise<Metadata> {
    this.#refreshing ??= this.metadata(this.#addresses[this.#turn++ % this.#addresses.length]).finally(
      () => (this.#refreshing = undefined),
    );
    return this.#refreshing;
  }

  /** Asks all brokers at once, so that one which hangs delays nothing. */
  anyAnswers(): Promise<boolean> {
    const asked = this.#addresses.map(async (address) =>
      this.line(address).metadata([`${this.settings.prefix}events`]),
    );
    return Promise.any(asked).then(Boolean, () => false);
  }

  /** Asks several brokers at once who leads. It never fails. */
  survey(): Promise<void> {
    return (this.#surveying ??= this.#survey().finally(() => (this.#surveying = undefined)));
  }

  keepLeadersFresh(): void {
    if (performance.now() - this.#surveyedAt > SURVEY_EVERY_MS) void this.survey();
  }

  /** Follows every failure, a timeout too: after one of those, kafkajs would not look for a new leader. */
  async recover(outage: Outage, error: unknown): Promise<void> {
    await outage.failed(error);
    await this.survey();
  }

  async retry<Result>(activity: string, attempt: () => Promise<Result>): Promise<Result> {
    const outage = new Outage(activity, this.closed);
    const deadline = performance.now() + PATIENCE_MS;
    for (;;) {
      try {
        const result = await attempt();
        outage.over();
        return result;
      } catch (error) {
        if (error instanceof LogSetupError || this.closed.aborted || performance.now() > deadline) throw error;
        await this.recover(outage, error);
      }
    }
  }

  async bounds(topic: string, partitions: readonly number[]): Promise<Bounds[]> {
    // In this order, so that `first` cannot pass `end`.
    const firsts = await this.#offsets(topic, partitions, EARLIEST);
    const ends = await this.#offsets(topic, partitions, LATEST);
    return partitions.map((partition) => ({ first: firsts.get(partition) ?? 0, end: ends.get(partition) ?? 0 }));
  }

  close(): void {
    this.#closing.abort(new Error('the log is closed'));
    for (const line of this.#lines.values()) line.close();
  }

  async #survey(): Promise<void> {
    this.#surveyedAt = performance.now();
    const first = this.#surveys++ % this.#members.length;
    const asked = [...this.#members.slice(first), ...this.#members.slice(0, first)].slice(0, SURVEY.asked);
    let answers = 0;
    await new Promise<unknown>((resolve) => {
      const asking = asked.map((address) =>
        this.metadata(address).then(() => ++answers === SURVEY.awaited && resolve(0)),
      );
      void Promise.allSettled(asking).then(resolve);
    });
    // The cluster may have moved, and be known only by the names that were given.
    if (answers === 0) this.refresh().catch(() => {});
  }

  async #offsets(topic: string, partitions: readonly number[], timestamp: number): Promise<Map<number, number>> {
    const leaders = new Set(partitions.map((partition) => this.leader(topic, partition)));
    const answers = [...leaders].map(async (address) => {
      if (!address) throw new Error(`a partition of ${topic} has no leader`);
      const led = partitions.filter((partition) => this.leader(topic, partition) === address);
      const topics = [{ topic, partitions: led.map((partition) => ({ partition, timestamp })) }];
      const { responses } = await this.line(address)
        .call((broker) => broker.listOffsets({ isolationLevel: READ_UNCOMMITTED, topics }))
        .catch((error: unknown) => Promise.reject(explained(error, 'Describe', topic)));
      return responses.flatMap((response) => response.partitions);
    });
    return new Map((await Promise.all(answers)).flat().map(({ partition, offset }) => [partition, Number(offset)]));
  }
}
