import { useDebouncedValue } from '@mantine/hooks';
import type { BookingChanges, BookingToPreview, Preview } from '@roomlog/contracts';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { api } from '../api/client.js';
import { ApiProblem } from '../api/problem.js';

const PAUSE = 200;

export interface Foresight {
  preview?: Preview;
  /** What saving would be told, or why the question itself is wrong. */
  refusal?: ApiProblem;
}

/** Asks what a new booking, or a change to the one with this id, would be told now. While paused, the last answer stays. */
export function usePreview(
  question: BookingChanges,
  id: string | undefined,
  valid: boolean,
  paused: boolean,
): Foresight {
  const [asked] = useDebouncedValue(JSON.stringify(question), PAUSE);
  const body = JSON.parse(asked) as BookingToPreview;
  const wanted = valid && Object.keys(body).length > 0;
  const { data, error } = useQuery({
    // Under this route, it is asked again whenever a booking comes or goes.
    queryKey: ['GET /availability', 'preview', id, asked],
    queryFn: () => (id ? api('POST /bookings/{id}/preview', { id, body }) : api('POST /bookings/preview', { body })),
    placeholderData: keepPreviousData,
    enabled: wanted && !paused,
    staleTime: 0,
    gcTime: 0,
  });
  if (!wanted) return {};
  if (error instanceof ApiProblem) return { refusal: error };
  return { preview: data, refusal: data?.problem ? new ApiProblem(data.problem) : undefined };
}
