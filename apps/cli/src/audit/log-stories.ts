import { entryMaker, isAtHotels, mayMatch, Past, threadsBehind } from '@roomlog/audit';
import type { Entry, Filter, HotelOf, Story } from '@roomlog/audit';
import { isHalt, type Link, type LogClient } from '@roomlog/log';
import { oldestFirst } from './causal-order.js';

/** Reads the audit from the log itself. */
export class LogStories {
  readonly #hotels = new Map<string, string>();

  constructor(
    private readonly log: LogClient,
    private readonly filter: Filter,
  ) {}

  readonly hotelOf: HotelOf = (roomId) => this.#hotels.get(roomId);

  /** Oldest first. It reads the log twice, so that it need only remember the bookings that it will be asked about. */
  async *stories(): AsyncIterable<[Story, Link]> {
    const { threads, numbers } = await this.#survey();
    const past = new Past(threads);
    for await (const [entry, link] of this.#entries()) {
      past.learn(entry);
      const isSurveyed = entry.decision.n <= (numbers[entry.partition] ?? 0);
      if (!isSurveyed || !mayMatch(entry, this.filter, this.hotelOf)) continue;
      const story = past.storyOf(entry);
      if (isAtHotels(story, this.filter, this.hotelOf)) yield [story, link];
    }
  }

  /** The same decisions. Only a filter by hotel needs their stories. */
  async *records(): AsyncIterable<[partition: number, Link]> {
    if (this.filter.hotelIds) for await (const [{ entry }, link] of this.stories()) yield [entry.partition, link];
    else
      for await (const [entry, link] of this.#entries())
        if (mayMatch(entry, this.filter, this.hotelOf)) yield [entry.partition, link];
  }

  async #survey(): Promise<{ threads: Set<string>; numbers: number[] }> {
    const [threads, numbers] = [new Set<string>(), [] as number[]];
    try {
      for await (const [entry] of this.#entries()) {
        numbers[entry.partition] = entry.decision.n;
        if (mayMatch(entry, this.filter, this.hotelOf)) for (const thread of threadsBehind(entry)) threads.add(thread);
      }
    } catch (error) {
      // The second reading meets it too, once it has given what comes before.
      if (!isHalt(error)) throw error;
    }
    return { threads, numbers };
  }

  async *#entries(): AsyncIterable<[Entry, Link]> {
    const entryOf = entryMaker();
    for await (const [partition, link] of oldestFirst(this.log)) {
      const { outcome } = link.decision;
      const proposed = outcome.status === 'pending' ? outcome.proposed : undefined;
      if (proposed && 'room' in proposed) this.#hotels.set(proposed.room.id, proposed.room.hotelId);
      yield [entryOf(partition, link.decision), link];
    }
  }
}
