import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { queryClient } from '../../api/queries.js';

/** Like `useWrite`, for a change that takes one of several routes, or more than one request. */
export function useChange<Input, Answer>(
  mutationFn: (input: Input) => Promise<Answer>,
): UseMutationResult<Answer, Error, Input> {
  return useMutation({ mutationFn, onSettled: () => void queryClient.invalidateQueries() });
}
