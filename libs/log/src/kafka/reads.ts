import { setMaxListeners } from 'node:events';
import type { LogBatch, Topic } from '../log.js';
import type { Cluster } from './cluster.js';
import { Cursor } from './cursor.js';
import { Feed } from './feed.js';
import { Fetcher } from './fetcher.js';
import { placeKey } from './wire/exchange.js';

/**
 * Every open read of a log. There is no consumer group here: kafkajs's cannot be told its partitions, forgets its
 * positions when a leader changes, and ends for good when a handler throws.
 */
export class Reads {
  readonly #feeds = new Map<string, Feed>();
  readonly #fetchers = new Map<string, Fetcher>();
  #scheduled = false;
  #closed = false;

  constructor(private readonly cluster: Cluster) {}

  async *read(topic: Topic, partition: number, from: number, signal: AbortSignal): AsyncGenerator<LogBatch> {
    if (signal.aborted || this.#closed) return;
    const key = placeKey({ topic, partition });
    const feed = this.#feeds.get(key) ?? new Feed(this.cluster, topic, partition, this.#schedule);
    this.#feeds.set(key, feed);

    const cursor = new Cursor(from, this.#schedule);
    const end = (): void => {
      cursor.end();
      feed.cursors.delete(cursor);
      signal.removeEventListener('abort', end);
    };
    // A site reads every partition under one signal, which Node would take for a leak.
    setMaxListeners(0, signal);
    signal.addEventListener('abort', end);
    feed.cursors.add(cursor);
    this.#schedule();
    try {
      yield* cursor.batches();
    } finally {
      end();
    }
  }

  close(): void {
    this.#closed = true;
    for (const { cursors } of this.#feeds.values()) for (const cursor of cursors) cursor.end();
    for (const fetcher of this.#fetchers.values()) fetcher.close();
  }

  /** After this turn of the event loop, so that reads which open or make room together share a request. */
  readonly #schedule = (): void => {
    if (this.#scheduled) return;
    this.#scheduled = true;
    setImmediate(() => {
      this.#scheduled = false;
      if (!this.#closed) this.#dispatch();
    });
  };

  #dispatch(): void {
    this.cluster.keepLeadersFresh();
    const led = new Map<string, Feed[]>();
    for (const feed of this.#feeds.values()) {
      const leader = this.cluster.leader(feed.topic, feed.partition);
      if (leader) {
        const feeds = led.get(leader) ?? [];
        feeds.push(feed);
        led.set(leader, feeds);
      } else if (feed.wanted().length > 0) {
        feed.failed(new Error('the partition has no leader'));
      }
    }
    for (const [leader, feeds] of led) {
      const fetcher = this.#fetchers.get(leader) ?? new Fetcher(leader, this.cluster.settings, this.#schedule);
      this.#fetchers.set(leader, fetcher);
      fetcher.serve(feeds);
    }
  }
}
