import { isDeepStrictEqual } from 'node:util';
import type { Booking, Instant, Pattern, Sight } from '@roomlog/contracts';
import { DAY, MINUTE } from '@roomlog/domain';
import { PatternWatch } from '@roomlog/matching';
import type { Subscribed } from '../subscriptions/subscriptions.js';
import type { Listener, Subscriber } from './audience.js';
import type { Step } from './mailbag.js';

interface Cause {
  readonly step: Step;
  readonly needs: Sight;
}

export interface Match extends Cause {
  readonly subscriber: Subscriber;
}

interface Watched {
  subscriber: Subscriber;
  readonly after: readonly number[];
  readonly pattern: Pattern;
  readonly watch: PatternWatch<Cause>;
}

const spanOf = ({ withinMinutes }: Pattern): number => Math.round(withinMinutes * MINUTE);

/** What each pattern has seen within its time. It is kept nowhere: whoever sorts next sees those steps again. */
export class Patterns {
  readonly #all = new Map<string, Watched>();
  /** Those that have seen something. */
  readonly #busy = new Set<Watched>();

  /** @param clock no step of an earlier time is still to come */
  constructor(public clock: Instant) {}

  /** The time of the oldest step that can still matter. */
  get horizon(): Instant | undefined {
    let longest = 0;
    for (const { pattern } of this.#all.values()) longest = Math.max(longest, spanOf(pattern));
    return longest > 0 ? this.clock - longest : undefined;
  }

  /** The clock that it waits for. Two days' limit keeps the horizon near, and so the next sorter's start short. */
  get nextDue(): Instant {
    let due = this.#all.size > 0 ? (Math.floor(this.clock / DAY) + 2) * DAY : Infinity;
    for (const { watch } of this.#busy) due = Math.min(due, watch.nextDue ?? Infinity);
    return due;
  }

  set({ id, userId, channels, after, terms: { pattern }, ended }: Subscribed): void {
    const subscriber = { id, userId, channels };
    const old = this.#all.get(id);
    if (old && !ended && isDeepStrictEqual([old.after, old.pattern], [after, pattern])) {
      old.subscriber = subscriber;
      return;
    }
    if (old) this.#busy.delete(old);
    if (ended || !pattern) this.#all.delete(id);
    else this.#all.set(id, { subscriber, after, pattern, watch: new PatternWatch(pattern) });
  }

  see({ id, role, needs }: Listener, step: Step, booking: Booking): Match[] {
    const watched = this.#all.get(id);
    if (!watched || !role) return [];
    this.#busy.add(watched);
    const key = watched.pattern.per === 'room' ? booking.roomId : booking.id;
    const order = [step.at, step.partition, step.decision, step.index];
    const causes = watched.watch.see({ role, key, order, cause: { step, needs } });
    return causes.map((cause) => ({ ...cause, subscriber: watched.subscriber }));
  }

  /** Gives the steps that went unanswered, each dated when its time ran out. */
  advance(clock: Instant): Match[] {
    this.clock = clock;
    return [...this.#busy].flatMap((watched) => {
      const { watch, pattern, subscriber } = watched;
      const causes = watch.advance(clock);
      if (watch.nextDue === undefined) this.#busy.delete(watched);
      return causes.map(({ step, needs }) => ({ subscriber, needs, step: { ...step, at: step.at + spanOf(pattern) } }));
    });
  }
}
