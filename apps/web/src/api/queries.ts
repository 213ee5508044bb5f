import type { Page } from '@roomlog/contracts';
import { MutationCache, QueryCache, QueryClient, useMutation, type UseMutationResult } from '@tanstack/react-query';
import { api, type AnswerOf, type InputOf, type Route } from './client.js';
import { problemIn, Unreachable } from './problem.js';

type Read = Extract<Route, `GET ${string}`>;
type ItemOf<R extends Read> = AnswerOf<R> extends Page<infer Item> ? Item : never;

/** For `useQuery`. Its key starts with the route. */
export interface Reading<Data> {
  queryKey: readonly [Route, ...unknown[]];
  queryFn: (context: { signal: AbortSignal }) => Promise<Data>;
}

export const SESSION_KEY = ['GET /sessions/current'] as const;

const RETRY_AFTER = 3000;
/** The stream tells only of bookings. This brings in rooms, hotels and roles that were changed elsewhere. */
const REFRESH_EVERY = 60_000;

/** Any request may be the first to find that the session has ended. */
function onError(error: unknown): void {
  if (problemIn(error)?.code === 'not-signed-in') queryClient.setQueryData(SESSION_KEY, null);
}

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError }),
  mutationCache: new MutationCache({ onError }),
  // The client retries by itself, and a site on the local network is reachable without the internet.
  defaultOptions: {
    queries: {
      retry: false,
      networkMode: 'always',
      staleTime: 5000,
      refetchInterval: ({ state }) => (state.error instanceof Unreachable ? RETRY_AFTER : REFRESH_EVERY),
    },
    mutations: { networkMode: 'always' },
  },
});

export function read<R extends Read>(route: R, input: InputOf<R>): Reading<AnswerOf<R>> {
  return { queryKey: [route, input], queryFn: ({ signal }) => api(route, input, signal) };
}

/** Every page of a list. */
export function readAll<R extends Read>(route: R, input: InputOf<R>): Reading<ItemOf<R>[]> {
  async function queryFn({ signal }: { signal: AbortSignal }): Promise<ItemOf<R>[]> {
    const items: ItemOf<R>[] = [];
    for (let cursor: string | null | undefined; cursor !== null;) {
      const query = { ...(input as { query?: object }).query, limit: 1000, cursor };
      const page = (await api(route, { ...input, query }, signal)) as Page<ItemOf<R>>;
      items.push(...page.items);
      cursor = page.next;
    }
    return items;
  }
  return { queryKey: [route, input, 'all'], queryFn };
}

/** A change, of one request or several. Whatever its outcome, what is on screen is read again. */
export function useChange<Input, Answer>(
  mutationFn: (input: Input) => Promise<Answer>,
): UseMutationResult<Answer, Error, Input> {
  return useMutation({ mutationFn, onSettled: () => void queryClient.invalidateQueries() });
}

export function useWrite<R extends Exclude<Route, Read>>(route: R): UseMutationResult<AnswerOf<R>, Error, InputOf<R>> {
  return useChange((input: InputOf<R>) => api(route, input));
}
