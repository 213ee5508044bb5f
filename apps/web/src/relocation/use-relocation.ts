import type { Clearing, Relocation, RelocationPlan, RelocationView } from '@roomlog/contracts';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api } from '../api/client.js';
import { problemIn, Unreachable } from '../api/problem.js';
import { useWrite } from '../api/queries.js';

export interface Relocating {
  plan: UseQueryResult<RelocationPlan>;
  /** Applies the plan that is on screen. */
  apply: (terms: Pick<Relocation, 'reason' | 'booking'>) => void;
  busy: boolean;
  /** No answer came. Until one does, applying can only repeat that request. */
  inDoubt: boolean;
  /** The last plan was refused, as the bookings had changed since it was made. */
  outdated: boolean;
  /** Any other refusal. */
  error: Error | null;
}

/** These, and any refusal that lists moves. The rest are about the new meeting, and no other plan would help. */
const OUTDATING = ['stale-version', 'room-taken', 'amenities-missing'];

export function useRelocation(clearing: Clearing, onDone: (done: RelocationView) => void): Relocating {
  const { mutate, variables, error, isPending, isSuccess } = useWrite('POST /relocations');
  const busy = isPending || isSuccess;
  const inDoubt = error instanceof Unreachable;
  const plan = useQuery({
    queryKey: ['POST /relocations/preview', clearing],
    queryFn: () => api('POST /relocations/preview', { body: clearing }),
    // It is fetched again after a refusal, but never by itself: a manager applies the plan that they have read.
    enabled: !busy && !inDoubt,
    meta: { staysAsRead: true },
    refetchInterval: false,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
    staleTime: 0,
    gcTime: 0,
  });
  const problem = problemIn(error);
  const outdated = problem !== undefined && (problem.dates !== undefined || OUTDATING.includes(problem.code));

  function apply(terms: Pick<Relocation, 'reason' | 'booking'>): void {
    if (inDoubt && variables) return mutate(variables, { onSuccess: onDone });
    if (busy || plan.isFetching || !plan.data) return;
    const moves = plan.data.moves.map(({ booking: { id, version }, toRoomId }) => ({
      bookingId: id,
      version,
      toRoomId,
    }));
    mutate({ body: { roomId: clearing.roomId, moves, ...terms } }, { onSuccess: onDone });
  }

  return { plan, apply, busy, inDoubt, outdated, error: outdated || inDoubt ? null : error };
}
