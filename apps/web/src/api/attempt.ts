import type { MutateOptions, UseMutationResult } from '@tanstack/react-query';
import { Unreachable } from './problem.js';
import { useChange } from './queries.js';

export type Attempting<Input, Answer> = Pick<
  UseMutationResult<Answer, Error, Input>,
  'reset' | 'variables' | 'error' | 'isPending' | 'isSuccess'
> & {
  mutate: (input: Input, options?: MutateOptions<Answer, Error, Input>) => void;
  /** No answer came. Until one does, `mutate` repeats that attempt, whatever it is given. */
  inDoubt: boolean;
};

/** A change that is never made twice. `send` must give `api` the very same object each time, as that has the key. */
export function useAttempt<Input, Answer>(send: (input: Input) => Promise<Answer>): Attempting<Input, Answer> {
  const { mutate, reset, variables, error, isPending, isSuccess } = useChange(send);
  const inDoubt = error instanceof Unreachable;
  return {
    mutate: (input, options) => mutate(inDoubt && variables ? variables : input, options),
    reset,
    variables,
    error,
    isPending,
    isSuccess,
    inDoubt,
  };
}
