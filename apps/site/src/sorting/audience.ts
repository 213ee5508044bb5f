import type { Channel, Sight } from '@roomlog/contracts';
import { Matcher, readsTexts, sightNeeded, type Happening } from '@roomlog/matching';
import { conditionsOf } from '../subscriptions/conditions.js';
import type { Subscribed } from '../subscriptions/subscriptions.js';

/** As much of a subscription as it takes to address its notifications. */
export interface Subscriber {
  readonly id: string;
  readonly userId: string;
  readonly channels: readonly Channel[];
}

/** A plain subscription, or one of the steps of a pattern. */
export interface Listener extends Subscriber {
  readonly after: readonly number[];
  readonly needs: Sight;
  readonly readsTexts: boolean;
  readonly role: 'first' | 'second' | undefined;
}

/** The index of all topics, filters and patterns. */
export class Audience {
  readonly #matcher = new Matcher<Listener>();
  readonly #listeners = new Map<string, Listener[]>();
  #readingTexts = 0;

  get isEmpty(): boolean {
    return this.#listeners.size === 0;
  }

  get readsTexts(): boolean {
    return this.#readingTexts > 0;
  }

  set({ id, userId, channels, after, terms, ended }: Subscribed): void {
    for (const listener of this.#listeners.get(id) ?? []) {
      this.#matcher.remove(listener);
      this.#readingTexts -= Number(listener.readsTexts);
    }
    this.#listeners.delete(id);
    // A pattern goes on counting while it is paused.
    if (ended || terms.vacancy || (channels.length === 0 && !terms.pattern)) return;
    const listeners = conditionsOf(terms, userId).map((conditions, index) => {
      const role = terms.pattern && (index === 0 ? 'first' : 'second');
      const listener = {
        id,
        userId,
        channels,
        after,
        role,
        needs: sightNeeded(conditions),
        readsTexts: readsTexts(conditions),
      } as const;
      this.#matcher.add(listener, conditions);
      this.#readingTexts += Number(listener.readsTexts);
      return listener;
    });
    this.#listeners.set(id, listeners);
  }

  of(happening: Happening): Listener[] {
    return this.#matcher.match(happening);
  }
}
