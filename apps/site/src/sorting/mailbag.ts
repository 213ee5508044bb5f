import type { BookingStep, Channel, Instant, Notification, Sight } from '@roomlog/contracts';
import { wholeIdOf } from '@roomlog/domain';
import { isAtLeast } from '../access/privacy.js';
import { listenerOf } from '../notifications/notification-id.js';

/** Where a step lies in the log, and what its notifications are filed under. */
export interface Step {
  readonly partition: number;
  readonly decision: number;
  readonly index: number;
  readonly at: Instant;
  readonly type: BookingStep;
  readonly bookingId: string;
  readonly hotelId: string;
}

export interface Addressee {
  readonly to: string;
  readonly channel: Channel;
  readonly subscriptionId?: string;
  readonly needs?: Sight;
}

/** With the rest of a post, it fits in a command. */
const POST_CHARACTERS = 200_000;

/** The notifications that are yet to be posted. It makes one of those that would tell someone the same. */
export class Mailbag {
  #notifications: Notification[] = [];
  readonly #open = new Map<string, Notification>();

  get size(): number {
    return this.#notifications.length;
  }

  add(notification: Notification): void {
    this.#notifications.push(notification);
  }

  addStep(kind: 'step' | 'pattern', step: Step, { to, channel, subscriptionId, needs = 'slot' }: Addressee): void {
    const { partition, decision, index, at, type, bookingId: about, hotelId } = step;
    const fresh: Notification = {
      to,
      channel,
      subscriptionId,
      kind,
      at,
      hotelId,
      about,
      events: [partition, decision, index],
    };
    const together = channel === 'webhook' ? index : `${wholeIdOf(about)} ${type} ${hotelId}`;
    const key = `${listenerOf(fresh)} ${partition} ${decision} ${together}`;
    const notification = this.#open.get(key) ?? fresh;
    if (notification === fresh) {
      this.#open.set(key, fresh);
      this.add(fresh);
    } else if (notification.events?.at(-1) === index) return;
    else notification.events?.push(index);
    if (!isAtLeast(notification.needs ?? 'slot', needs)) notification.needs = needs;
  }

  /** Into as many posts as it takes, and at least one. */
  empty(): Notification[][] {
    const posts: Notification[][] = [[]];
    let characters = 0;
    for (const notification of this.#notifications) {
      const length = lengthOf(notification);
      if ((characters += length) > POST_CHARACTERS) {
        posts.push([]);
        characters = length;
      }
      posts.at(-1)?.push(notification);
    }
    this.#notifications = [];
    this.#open.clear();
    return posts;
  }
}

/** As JSON, at most. */
function lengthOf({ to, subscriptionId = '', hotelId, about, events = [] }: Notification): number {
  return 150 + to.length + subscriptionId.length + hotelId.length + about.length + 6 * events.length;
}
