import type { InboxReading, UnreadView } from '@roomlog/contracts';
import { useQuery } from '@tanstack/react-query';
import { api } from '../api/client.js';
import { queryClient, read } from '../api/queries.js';

/** Stands for a subscription's id, where an item is about one's own booking. */
export const OWN = 'own';

export function useUnread(): UnreadView | undefined {
  return useQuery(read('GET /inbox/unread', {})).data;
}

export async function markRead(body: InboxReading): Promise<void> {
  await api('POST /inbox/read', { body });
  await queryClient.invalidateQueries({ predicate: ({ queryKey }) => String(queryKey[0]).startsWith('GET /inbox') });
}

/** The user has moved on. If this fails, the item only stays unread. */
export function markOpened(id: string): void {
  markRead({ ids: [id] }).catch(() => {});
}
