import { useDebouncedValue } from '@mantine/hooks';
import type { BlockedDate, EventToPreview } from '@roomlog/contracts';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { api } from '../api/client.js';
import { ApiProblem } from '../api/problem.js';
import { asSent, placeOf, type Part } from './parts.js';

const PAUSE = 200;

export interface Obstacles {
  /** What booking would be told now. */
  refusal?: ApiProblem;
  inTheWayOf: (part: Part) => BlockedDate | undefined;
  /** The site has said that all of these very parts can be had. */
  allFree: boolean;
}

/** Asks about the parts that have a room so far. While paused, the last answer stays. */
export function useObstacles(parts: readonly Part[], holdUntil: string | undefined, paused: boolean): Obstacles {
  const ready = parts.filter(({ roomId }) => roomId);
  const question = JSON.stringify({
    keys: ready.map(({ key }) => key),
    body: { holdUntil, parts: ready.map((part) => asSent({ ...part, title: '' })) },
  });
  const [asked] = useDebouncedValue(question, PAUSE);
  const { keys, body } = JSON.parse(asked) as { keys: string[]; body: EventToPreview };
  const { data, error, isPlaceholderData } = useQuery({
    // Under this route, it is asked again whenever a booking comes or goes.
    queryKey: ['GET /availability', 'event', asked],
    // With its keys, an answer still marks the right parts after one has been removed.
    queryFn: async () => ({ keys, ...(await api('POST /events/preview', { body })) }),
    placeholderData: keepPreviousData,
    enabled: keys.length > 0 && !paused,
    staleTime: 0,
    gcTime: 0,
  });
  if (error || !data || ready.length === 0)
    return { refusal: error instanceof ApiProblem ? error : undefined, inTheWayOf: () => undefined, allFree: false };
  return {
    refusal: data.problem ? new ApiProblem(data.problem) : undefined,
    inTheWayOf: ({ key }) => data.blocked.find((date) => data.keys[placeOf(date)] === key),
    allFree: !data.problem && !isPlaceholderData && asked === question && ready.length === parts.length,
  };
}
