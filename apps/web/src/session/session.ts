import { notifications } from '@mantine/notifications';
import { permits, type BookingView, type Permission, type UserView } from '@roomlog/contracts';
import type { UseQueryOptions } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { api } from '../api/client.js';
import { problemIn } from '../api/problem.js';
import { queryClient, SESSION_KEY } from '../api/queries.js';
import { queuedAnswers } from '../queue/queued-answer.js';

/** Null while nobody is signed in. */
export const sessionQuery: UseQueryOptions<UserView | null> = {
  queryKey: SESSION_KEY,
  async queryFn({ signal }) {
    const user = await api('GET /sessions/current', {}, signal).catch((error: unknown) => {
      const { status, code } = problemIn(error) ?? {};
      // A site that was cut off before this session began cannot check it, but can start another.
      if (status === 401 || (code === 'cut-off' && !queryClient.getQueryData(SESSION_KEY))) return null;
      throw error;
    });
    // Tabs share the cookie, so someone else may have signed in at another.
    const before = queryClient.getQueryData<UserView | null>(SESSION_KEY);
    if (before && before.id !== user?.id) switchUser(user);
    return user;
  },
};

/** Drops all that the last user could see. */
export function switchUser(user: UserView | null): void {
  notifications.clean();
  queuedAnswers.set([]);
  queryClient.setQueryData(SESSION_KEY, user);
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== SESSION_KEY[0] });
}

export const UserContext = createContext<UserView | null>(null);

export interface SignedIn extends UserView {
  /** At a hotel or, without one, across the chain. */
  may: (permission: Permission, hotelId: string | undefined) => boolean;
  maySomewhere: (permission: Permission) => boolean;
  /** Staff look after all of their hotel's bookings, and members their own. */
  looksAfter: (booking: BookingView) => boolean;
}

export function useUser(): SignedIn {
  const user = use(UserContext);
  if (!user) throw new Error('nobody is signed in');
  return {
    ...user,
    looksAfter: ({ bookedBy, bookedFor, hotelId }) =>
      permits(user.roles, [bookedBy?.id, bookedFor?.id].includes(user.id) ? 'book' : 'serve', hotelId),
    may: (permission, hotelId) => permits(user.roles, permission, hotelId),
    maySomewhere: (permission) => user.roles.some(({ hotelId }) => permits(user.roles, permission, hotelId)),
  };
}
