import type { Decision, Instant } from '@roomlog/contracts';
import { readChain, type LogClient } from '@roomlog/log';
import { oldestFirst } from './causal-order.js';

/**
 * The decisions that had been made by a moment: a start of each partition, which holds the cause of each of its messages.
 * All of a commit across rooms is in one decision, so it is there whole or not at all.
 */
export async function* decisionsUntil(log: LogClient, until: Instant): AsyncIterable<[partition: number, Decision]> {
  const cuts = await Promise.all(
    Array.from({ length: log.partitions }, (_, partition) => cutOf(log, partition, until)),
  );
  for await (const [partition, { decision }] of oldestFirst(log)) {
    const cut = cuts[partition];
    if (!cut || decision.n > cut.last) continue;
    const from = decision.message?.from;
    const sender = from && cuts[from.partition];
    // Brokers' clocks differ, so an effect can bear an earlier time than its cause.
    if (from && sender && from.decision > sender.last && from.decision <= sender.length) cut.last = decision.n - 1;
    else yield [partition, decision];
  }
}

/** A wrong clock can give any decision a later time, so the cut comes after the last request that was in time. */
async function cutOf(log: LogClient, partition: number, until: Instant): Promise<{ last: number; length: number }> {
  let [last, length] = [0, 0];
  for await (const { links } of readChain(log, partition)) {
    for (const { decision } of links) {
      if (decision.at <= until && (decision.command || decision.n === last + 1)) last = decision.n;
      length = decision.n;
    }
  }
  return { last, length };
}
