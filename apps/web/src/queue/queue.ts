import type { QueueEntry } from '@roomlog/contracts';
import { useQueries, type UseQueryOptions, type UseQueryResult } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { problemIn } from '../api/problem.js';
import { readAll } from '../api/queries.js';
import { isCutOff } from '../connection/cut-off.js';
import { useHolders } from './holders.js';

const OFTEN = 2000;
const SELDOM = 60_000;
/** So that a long queue is not read without a pause. */
const FOR_EACH_ENTRY = 20;

export interface Entry extends QueueEntry {
  /** The origin of the site that holds it. */
  readonly site: string;
}

export interface Queue {
  /** Oldest first. */
  readonly entries: readonly Entry[];
  readonly loading: boolean;
  /** Some site's part could not be read, and is missing or old. */
  readonly partial: boolean;
}

export const isQueued = ({ status }: QueueEntry): boolean => status === 'queued';

/** No stream tells of a queue. */
function queueAt(site: string): UseQueryOptions<Entry[]> {
  const { queryKey, queryFn } = readAll('GET /queue', { site, query: {} });
  return {
    queryKey,
    async queryFn(context) {
      // Only the site that serves the page says whether the user is signed in.
      const entries = await queryFn(context).catch((error: unknown) => {
        if (problemIn(error)?.status === 401) return [];
        throw error;
      });
      return entries.map((entry) => ({ ...entry, site }));
    },
    refetchInterval: ({ state: { data = [] } }) =>
      data.length > 0 || isCutOff(site) ? (data.some(isQueued) ? 1 : 5) * OFTEN + data.length * FOR_EACH_ENTRY : SELDOM,
  };
}

function combine(parts: UseQueryResult<Entry[]>[]): Queue {
  const entries = parts.flatMap(({ data = [] }) => data);
  return {
    entries: entries.toSorted((one, other) => Date.parse(one.queuedAt) - Date.parse(other.queuedAt)),
    loading: parts.some(({ isFetched }) => !isFetched),
    partial: parts.some(({ errorUpdatedAt, dataUpdatedAt }) => errorUpdatedAt > dataUpdatedAt),
  };
}

export function useQueueReading(): Queue {
  return useQueries({ queries: useHolders().map(queueAt), combine });
}

export const QueueContext = createContext<Queue>({ entries: [], loading: true, partial: false });

/** The user's requests and, for staff, those of their hotels. */
export function useQueue(): Queue {
  return use(QueueContext);
}
