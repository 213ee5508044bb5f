import { Readers, type Cursor, type Outlet, type Wish } from '@roomlog/streaming';
import type { Session } from '../access/caller.js';

/** One open stream. */
export interface Subscriber {
  readonly outlet: Outlet;
  readonly session: Session;
  readonly wishes: readonly Wish[];
  readonly isPublic: boolean;
  readonly wantsInbox: boolean;
  /** Where its live events begin. What it missed up to here comes from the replica. */
  readonly head: Cursor;
}

/** Open streams, by their filters and by whose inbox they carry. */
export class Subscribers extends Readers<Subscriber> {
  readonly #byInbox = new Map<string, Set<Subscriber>>();

  override add(subscriber: Subscriber): void {
    super.add(subscriber);
    const { userId } = subscriber.session;
    if (subscriber.wantsInbox) this.#byInbox.set(userId, (this.#byInbox.get(userId) ?? new Set()).add(subscriber));
  }

  override remove(subscriber: Subscriber): void {
    super.remove(subscriber);
    const { userId } = subscriber.session;
    const others = this.#byInbox.get(userId);
    if (others?.delete(subscriber) && others.size === 0) this.#byInbox.delete(userId);
  }

  withInboxOf(userId: string): ReadonlySet<Subscriber> | undefined {
    return this.#byInbox.get(userId);
  }
}
