import { mailroomEvent, type Event, type MailroomEvent, type Subscription } from '@roomlog/contracts';
import { typesOf } from '../partition/layout.js';
import { emptyRota, evolveRota, type Rota } from './rota.js';

export interface Count {
  readonly all: number;
  readonly patterns: number;
}

/** What the directory's partition decides subscriptions and their delivery by. */
export interface Mailroom {
  readonly rota: Rota;
  /** Those that have not ended. */
  readonly subscriptions: Map<string, Subscription>;
  /** How many of them each user has. */
  readonly counts: Map<string, Count>;
}

export function emptyMailroom(): Mailroom {
  return { rota: emptyRota(), subscriptions: new Map(), counts: new Map() };
}

/** What a user has once a subscription is as given. */
export function countWith({ counts, subscriptions }: Omit<Mailroom, 'rota'>, next: Subscription): Count {
  const { all, patterns } = counts.get(next.userId) ?? { all: 0, patterns: 0 };
  const [old, kept] = [subscriptions.get(next.id), next.ended ? undefined : next];
  const change = (before: unknown, after: unknown): number => Number(Boolean(after)) - Number(Boolean(before));
  return { all: all + change(old, kept), patterns: patterns + change(old?.isPattern, kept?.isPattern) };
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
    counts.set(userId, countWith({ counts, subscriptions }, event.subscription));
    if (ended) subscriptions.delete(id);
    else subscriptions.set(id, event.subscription);
  } else if (event.type === 'SiteReplaced') {
    for (const [id, old] of subscriptions)
      if (old.home === event.lost) subscriptions.set(id, { ...old, home: event.site });
  }
}
