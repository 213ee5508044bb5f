import type { Channel, Interest, NewSubscription, SubscriptionView } from '@roomlog/contracts';
import { useQuery, type UseMutationResult, type UseQueryResult } from '@tanstack/react-query';
import { api } from '../api/client.js';
import { queryClient, readAll, useChange } from '../api/queries.js';

const ALL = readAll('GET /subscriptions', { query: {} });

/** One list serves every Watch button on a page. */
export const useSubscriptions = (): UseQueryResult<SubscriptionView[]> => useQuery(ALL);

/** Whatever the order of their keys, and whether a key is missing or undefined. */
export function alike(one: unknown, other: unknown): boolean {
  if (typeof one !== 'object' || typeof other !== 'object' || !one || !other) return one === other;
  return Object.keys({ ...one, ...other }).every((key) => alike(Reflect.get(one, key), Reflect.get(other, key)));
}

export function interestIn({ topic, filter, pattern, vacancy }: Interest): Interest {
  return { topic, filter, pattern, vacancy };
}

/** What `PUT` needs to leave it as it is. */
export function bodyOf(subscription: SubscriptionView): NewSubscription {
  const { name, channels, webhookUrl } = subscription;
  return { ...interestIn(subscription), name, channels, webhookUrl };
}

/** Waits until the list shows a change's outcome, so that the next click acts on that. */
export function shownInList(change: Promise<SubscriptionView>): Promise<SubscriptionView> {
  return change.finally(() => queryClient.invalidateQueries({ queryKey: ALL.queryKey }));
}

export function useSubscriptionChange<Input>(
  send: (input: Input) => Promise<SubscriptionView>,
): UseMutationResult<SubscriptionView, Error, Input> {
  return useChange((input: Input) => shownInList(send(input)));
}

export function useChannelChange(
  subscription: SubscriptionView,
): UseMutationResult<SubscriptionView, Error, Channel[]> {
  const { id, version } = subscription;
  return useSubscriptionChange((channels: Channel[]) =>
    api('PUT /subscriptions/{id}', { id, ifMatch: version, body: { ...bodyOf(subscription), channels } }),
  );
}
