import type { Decision } from '@roomlog/contracts';

/**
 * Whether the decision that sent this one's message has been seen. Keeping to that order, a reader never sees a slot taken
 * again before it sees the move that freed it, nor a booking's steps out of turn, though partitions arrive in any order.
 * @param numbers the last decision seen of each partition
 */
export function isCauseSeen({ message }: Decision, partition: number, numbers: readonly number[]): boolean {
  if (!message || message.from.partition === partition) return true;
  return message.from.decision <= (numbers[message.from.partition] ?? Infinity);
}
