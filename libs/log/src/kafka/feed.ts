import { LogEndedError, type Topic } from '../log.js';
import type { Cluster } from './cluster.js';
import type { Cursor } from './cursor.js';
import { errorFromCode } from './internals.js';
import { describe, logger, Outage } from './outage.js';
import { explained } from './rights.js';
import { placeKey, type Place } from './wire/exchange.js';
import type { Fetched } from './wire/fetch.js';
import { unpack } from './wire/unpack.js';

const OFFSET_OUT_OF_RANGE = 1;

/** The open reads of one partition. It unpacks what is fetched once, for all of them. */
export class Feed implements Place {
  readonly topic: string;
  readonly key: string;
  readonly cursors = new Set<Cursor>();
  /** A fetch from below this offset is answered at once. */
  knownEnd = 0;
  #recovering = 0;
  readonly #outage: Outage;

  constructor(
    private readonly cluster: Cluster,
    private readonly name: Topic,
    readonly partition: number,
    private readonly onRecovered: () => void,
  ) {
    this.topic = cluster.settings.prefix + name;
    this.key = placeKey(this);
    this.#outage = new Outage(`read ${this.key}`, cluster.closed);
  }

  /** The offsets that its reads are waiting for, greatest first. */
  wanted(): number[] {
    const offsets: number[] = [];
    if (this.#recovering > 0) return offsets;
    for (const { hungry, position } of this.cursors) if (hungry && !offsets.includes(position)) offsets.push(position);
    return offsets.length > 1 ? offsets.toSorted((a, b) => b - a) : offsets;
  }

  receive(offset: number, fetched: Fetched | undefined): void {
    if (!fetched) return this.failed(new Error('the broker left the partition out of its answer'));
    if (fetched.errorCode === OFFSET_OUT_OF_RANGE) return void this.#recover(this.#relocate(offset));
    if (fetched.errorCode !== 0) return this.failed(explained(errorFromCode(fetched.errorCode), 'Read', this.topic));
    this.#outage.over();
    this.knownEnd = fetched.end;
    if (fetched.batches.length === 0 || ![...this.cursors].some((cursor) => cursor.wants(offset, fetched.end))) return;

    const batch = unpack(fetched, offset, (at, error) =>
      logger.warn(`The batch at offset ${at} of ${this.key} cannot be unpacked: ${describe(error)}`),
    );
    for (const cursor of this.cursors) cursor.offer(batch);
  }

  failed(error: unknown): void {
    void this.#recover(this.cluster.recover(this.#outage, error));
  }

  async #recover(recovery: Promise<void>): Promise<void> {
    this.#recovering++;
    await recovery;
    this.#recovering--;
    this.onRecovered();
  }

  /** kafkajs would start again from the first record without a word, whichever side of the log the offset is on. */
  async #relocate(offset: number): Promise<void> {
    try {
      // The log of a deposed leader ends early, and taking its word would halt the partition.
      await this.cluster.survey();
      const [bounds] = await this.cluster.bounds(this.topic, [this.partition]);
      if (!bounds || (bounds.first <= offset && offset <= bounds.end)) throw errorFromCode(OFFSET_OUT_OF_RANGE);
      for (const cursor of this.cursors) {
        if (cursor.position !== offset) continue;
        if (offset < bounds.first) cursor.skipTo(bounds.first);
        else cursor.fail(new LogEndedError(this.name, this.partition, offset, bounds.end));
      }
    } catch (error) {
      await this.cluster.recover(this.#outage, error);
    }
  }
}
