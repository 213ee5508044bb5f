import type { Decision } from '@roomlog/contracts';
import type { LogClient } from '@roomlog/log';
import { isCauseSeen } from '@roomlog/site';
import { Chain } from './chain.js';
import type { Outline } from './outline.js';
import { Outliner, threadFor } from './outliner.js';

export interface Walker {
  visit(partition: number, outline: Outline): void;
  /** A message has come from a decision that cannot be read, so what follows may rest on what was never seen. */
  missCause(partition: number, outline: Outline, isSenderDamaged: boolean): void;
  /** So many more records have been read. */
  advance(records: number): void;
}

/**
 * Visits every decision that the log holds now, each after the one that sent its message. Partitions end at different
 * moments beside a live system, so one is read past its end where another rests on that.
 */
export async function walk(log: LogClient, walker: Walker, signal: AbortSignal): Promise<Chain[]> {
  const ends = (await log.bounds('events')).map(({ end }) => end);
  await using outliner = new Outliner(threadFor(ends.reduce((sum, end) => sum + end, 0)));
  const chains = ends.map((_, partition) => new Chain(log, outliner, partition, signal));
  const numbers = ends.map(() => 0);
  /** The last decision of each that another has turned out to rest on. */
  const needed = ends.map(() => 0);
  const isDue = (partition: number, { n, offset }: Outline): boolean =>
    offset < (ends[partition] ?? 0) || n <= (needed[partition] ?? 0);

  /** Gives whether it came any further. */
  async function goOn(chain: Chain, force = false): Promise<boolean> {
    const { partition, position } = chain;
    const hasRead = !chain.next && (await chain.readOn(ends[partition] ?? 0));
    walker.advance(chain.position.nextOffset - position.nextOffset);
    let count = 0;
    for (let outline; (outline = chain.next) && isDue(partition, outline); count++) {
      if (!(force && count === 0) && !isCauseSeen({ message: outline.message } as Decision, partition, numbers)) break;
      walker.visit(partition, outline);
      numbers[partition] = outline.n;
      chain.step();
    }
    return hasRead || count > 0;
  }

  /** Gives whether a sender has more to visit now. */
  async function reachFor({ message }: Outline): Promise<boolean> {
    const sender = message && chains[message.from.partition];
    if (!sender) return false;
    const [{ partition }, before] = [sender, needed[sender.partition] ?? 0];
    needed[partition] = Math.max(before, message.from.decision);
    if (sender.next) return message.from.decision > before;
    return sender.readOn((await log.bounds('events'))[partition]?.end ?? 0);
  }

  try {
    for (;;) {
      let moved = false;
      for (const chain of chains) moved = (await goOn(chain)) || moved;
      if (moved) continue;
      const waiting = chains.flatMap((chain) => {
        const outline = chain.next;
        return outline && isDue(chain.partition, outline) ? [{ chain, outline }] : [];
      });
      for (const { outline } of waiting) moved = (await reachFor(outline)) || moved;
      if (moved) continue;
      // Any producer can name a sender, so all may seem to wait for each other.
      const senderOf = ({ message }: Outline): Chain | undefined => chains[message?.from.partition ?? -1];
      const first = waiting.find(({ outline }) => !senderOf(outline)?.next) ?? waiting[0];
      if (!first) return chains;
      walker.missCause(first.chain.partition, first.outline, senderOf(first.outline)?.damage !== undefined);
      await goOn(first.chain, true);
    }
  } finally {
    await Promise.all(chains.map((chain) => chain.close()));
  }
}
