import type { Decision } from '@roomlog/contracts';
import { positionAfter, type ChainBatch, type LogClient } from '@roomlog/log';
import type { Replica } from './replica.js';

const OVERDUE = 1000;

/**
 * Whether the decision that sent this one's message has been seen. Keeping to that order, a reader never sees a slot taken
 * again before it sees the move that freed it, nor a booking's steps out of turn, though partitions arrive in any order.
 * @param numbers the last decision seen of each partition
 */
export function isCauseSeen({ message }: Decision, partition: number, numbers: readonly number[]): boolean {
  if (!message || message.from.partition === partition) return true;
  return message.from.decision <= (numbers[message.from.partition] ?? Infinity);
}

/** Cuts a batch into stretches to fold, and gives between them the decision whose cause must be awaited first. */
export function* inTurn(
  { links, position }: ChainBatch,
  partition: number,
  numbers: readonly number[],
): Generator<ChainBatch | Decision> {
  let from = 0;
  for (const [index, { decision }] of links.entries()) {
    if (isCauseSeen(decision, partition, numbers)) continue;
    const last = index > from ? links[index - 1] : undefined;
    if (last) yield { links: links.slice(from, index), position: positionAfter(last) };
    from = index;
    yield decision;
  }
  yield { links: from === 0 ? links : links.slice(from), position };
}

/** Not from a partition that has halted, nor a decision that the log does not hold: any producer can name one. */
export async function awaitCause(
  decision: Decision,
  partition: number,
  replica: Replica,
  log: LogClient,
  signal: AbortSignal,
): Promise<void> {
  const sender = decision.message?.from.partition ?? partition;
  const isOver = (): boolean =>
    signal.aborted || replica.halted.has(sender) || isCauseSeen(decision, partition, replica.numbers);
  let end: number | undefined;
  while (!(await replica.progress.until(isOver, OVERDUE))) {
    end ??= (await log.bounds('events'))[sender]?.end ?? 0;
    if ((replica.checkpoints[sender]?.nextOffset ?? 0) >= end) return;
  }
}
