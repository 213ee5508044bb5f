import type { DeliveryView, InboxItem, NewSubscription, SubscriptionView } from '@roomlog/contracts';
import { expect } from 'vitest';
import { counter } from '../system/each-file.js';
import type { Agent } from '../system/site-handle.js';
import type { System } from '../system/start-system.js';
import { hours } from '../system/times.js';
import { book, pagesOf } from './hotel-chain.js';

export async function subscribe(agent: Agent, fields: Partial<NewSubscription>): Promise<SubscriptionView> {
  const { status, body } = await agent.post('/subscriptions').send(fields);
  expect(status, JSON.stringify(body)).toBe(201);
  return body;
}

export const ofRoom = (id: string) => ({ topic: { kind: 'room', id } }) as const;

/** Oldest first. */
export async function inboxOf(agent: Agent, query: object = {}): Promise<InboxItem[]> {
  return (await pagesOf<InboxItem>(agent, '/inbox', query)).toReversed();
}

export const deliveriesOf = async (agent: Agent, query: object) =>
  (await pagesOf<DeliveryView>(agent, '/deliveries', query)).toReversed();

export const toldIn = (items: Pick<InboxItem, 'notice'>[]) =>
  items.map(({ notice }) => `${notice?.step} ${notice?.bookingId}`);

const nextFence = counter();

/** Waits until all that has happened is sorted, and in every site's inbox: a later step has been heard of. */
export async function sorted(system: System, roomId = 'birch'): Promise<void> {
  const { admin } = system.sites.find(({ up }) => up)!;
  await system.caughtUp();
  const fence = nextFence();
  const title = `Fence ${fence}`;
  const { id } = await subscribe(admin, { filter: { title } });
  await book(admin, { roomId, title, ...hours(1, 2, 2000 + fence) });
  await expect.poll(() => inboxOf(admin, { subscriptionId: id })).toHaveLength(1);
  await admin.delete(`/subscriptions/${id}`).expect(200);
  await system.caughtUp();
}

/** The site that posted last. */
export async function sorterOf(system: System) {
  const posts = async () =>
    (await system.decisions()).filter(
      ({ command, outcome }) => command?.request.type === 'PostNotifications' && outcome.status === 'accepted',
    );
  await expect.poll(posts).not.toEqual([]);
  const last = (await posts()).at(-1);
  return system.sites.find(({ name }) => name === last?.command?.site)!;
}
