import { mailroomEvent, type Event, type MailroomEvent, type Subscription } from '@roomlog/contracts';
import { typesOf } from '../partition/layout.js';
import { emptyRota, evolveRota, type Rota } from './rota.js';

/** What the directory's partition decides subscriptions and their delivery by. */
export interface Mailroom {
  readonly rota: Rota;
  /** Those that have not ended. */
  readonly subscriptions: Map<string, Subscription>;
  /** How many of them each user has. */
  readonly counts: Map<string, number>;
}

export function emptyMailroom(): Mailroom {
  return { rota: emptyRota(), subscriptions: new Map(), counts: new Map() };
}

const EVENTS = typesOf(mailroomEvent);

export function isMailroomEvent(event: Event): event is MailroomEvent {
  return EVENTS.has(event.type);
}

export function evolveMailroom(
  { rota, subscriptions, counts }: Mailroom,
  event: MailroomEvent,
  decision: number,
): void {
  evolveRota(rota, event, decision);
  if ('subscription' in event) {
    const { id, userId, ended } = event.subscription;
    const before = subscriptions.size;
    if (ended) subscriptions.delete(id);
    else subscriptions.set(id, event.subscription);
    counts.set(userId, (counts.get(userId) ?? 0) + subscriptions.size - before);
  } else if (event.type === 'SiteReplaced') {
    for (const [id, old] of subscriptions)
      if (old.home === event.lost) subscriptions.set(id, { ...old, home: event.site });
  }
}
