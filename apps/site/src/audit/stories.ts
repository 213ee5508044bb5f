import { Injectable } from '@nestjs/common';
import { askedIn, clausesOf, entryOf, isAtHotels, mayMatch, Past, stepTag, threadsBehind } from '@roomlog/audit';
import type { Entry, Filter, Story } from '@roomlog/audit';
import type { Database } from '@roomlog/sqlite';
import { decisionKey } from '../replica/entities.js';
import { PastDecisions } from '../replica/past-decisions.js';
import { AuditIndex, placesIn, type Place } from './audit-index.js';

/** Entries at a time. One can have a thousand steps. */
const CHUNK = 128;

export const placeOf = ({ partition, decision }: Entry): Place => ({
  at: decision.at,
  decision: decisionKey(partition, decision.n),
});

const partitionIn = (key: number): number => Math.floor(key / decisionKey(1, 0));

/** Reads the audit from the replica's decisions, by way of the index. */
@Injectable()
export class Stories {
  constructor(
    private readonly index: AuditIndex,
    private readonly decisions: PastDecisions,
  ) {}

  /** Newest first, a few at a time, and only as fast as they are taken. It resolves once the index has caught up. */
  async matching(filter: Filter, after?: Place): Promise<AsyncIterable<Story[]>> {
    return this.#read(await this.index.current(), filter, after);
  }

  async *#read(index: Database, filter: Filter, after: Place | undefined): AsyncIterable<Story[]> {
    const { hotelOf } = this.index;
    const { from, to = Infinity } = filter;
    for (let last = Math.min(to - 1, after?.at ?? Infinity); ;) {
      const places = await placesIn(index, clausesOf(filter), { from, last, limit: CHUNK });
      const unseen = places.filter(({ at, decision }) => at !== after?.at || decision < after.decision);
      const entries = (await this.#entriesAt(unseen)).filter((entry) => mayMatch(entry, filter, hotelOf));
      const past = await this.#pastOf(index, new Set(entries.flatMap(threadsBehind)));
      yield entries.map((entry) => past.storyOf(entry)).filter((story) => isAtHotels(story, filter, hotelOf));
      if (places.length < CHUNK) return;
      last = (places.at(-1)?.at ?? 0) - 1;
    }
  }

  async #pastOf(index: Database, threads: ReadonlySet<string>): Promise<Past> {
    const past = new Past(threads);
    const places = threads.size > 0 ? await placesIn(index, [[...threads].map(stepTag)]) : [];
    for (const entry of await this.#entriesAt(places.toReversed())) past.learn(entry);
    return past;
  }

  async #entriesAt(places: readonly Place[]): Promise<Entry[]> {
    const decisions = await this.decisions.withKeys(places.map(({ decision }) => decision));
    const found = places.flatMap(({ decision: key }) => {
      const decision = decisions.get(key);
      const [partition, asked] = [partitionIn(key), decision && askedIn(decision)];
      return decision ? { partition, decision, asked: asked && decisionKey(partition, asked) } : [];
    });
    const requests = await this.decisions.withKeys(found.flatMap(({ asked }) => asked ?? []));
    return found.map(({ partition, decision, asked }) => entryOf(partition, decision, requests.get(asked ?? 0)?.at));
  }
}
