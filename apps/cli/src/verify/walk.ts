import type { Decision } from '@roomlog/contracts';
import { CHAIN_START, followChain, isHalt, type ChainBatch, type Link, type LogClient } from '@roomlog/log';
import { isCauseSeen } from '@roomlog/site';

export interface Walker {
  visit(partition: number, link: Link): void;
  /** A message has come from a decision that cannot be read, so what follows may rest on what was never seen. */
  missCause(partition: number, decision: Decision, isSenderDamaged: boolean): void;
  /** So many more records have been read. */
  advance(records: number): void;
}

/** One partition's chain, read as far as it is asked for. */
export class Chain {
  position = CHAIN_START;
  damage: string | undefined;
  /** Read, and not yet visited. */
  links: readonly Link[] = [];
  #batches: AsyncIterator<ChainBatch> | undefined;

  constructor(
    private readonly log: LogClient,
    readonly partition: number,
    private readonly signal: AbortSignal,
  ) {}

  /** Whether there was more before that offset. */
  async readOn(end: number): Promise<boolean> {
    if (this.damage || this.position.nextOffset >= end) return false;
    this.#batches ??= followChain(this.log, this.partition, this.signal, this.position)[Symbol.asyncIterator]();
    try {
      const step = await this.#batches.next();
      this.signal.throwIfAborted();
      if (step.done) throw new Error('the log was closed');
      ({ links: this.links, position: this.position } = step.value);
      return true;
    } catch (error) {
      if (!isHalt(error)) throw error;
      this.damage = error.message;
      return false;
    }
  }

  async close(): Promise<void> {
    await this.#batches?.return?.();
  }
}

/**
 * Visits every decision that the log holds now, each after the one that sent its message. Partitions end at different
 * moments beside a live system, so one is read past its end where another rests on that.
 */
export async function walk(log: LogClient, walker: Walker, signal: AbortSignal): Promise<Chain[]> {
  const ends = (await log.bounds('events')).map(({ end }) => end);
  const chains = ends.map((_, partition) => new Chain(log, partition, signal));
  const numbers = ends.map(() => 0);
  /** The last decision of each that another has turned out to rest on. */
  const needed = ends.map(() => 0);
  const isDue = (partition: number, { decision, record }: Link): boolean =>
    record.offset < (ends[partition] ?? 0) || decision.n <= (needed[partition] ?? 0);

  /** Gives whether it came any further. */
  async function goOn(chain: Chain, force = false): Promise<boolean> {
    const { partition, position } = chain;
    const hasRead = chain.links.length === 0 && (await chain.readOn(ends[partition] ?? 0));
    walker.advance(chain.position.nextOffset - position.nextOffset);
    let count = 0;
    for (const link of chain.links) {
      if (!isDue(partition, link)) break;
      if (!(force && count === 0) && !isCauseSeen(link.decision, partition, numbers)) break;
      walker.visit(partition, link);
      numbers[partition] = link.decision.n;
      count += 1;
    }
    if (count > 0) chain.links = chain.links.slice(count);
    return hasRead || count > 0;
  }

  /** Gives whether a sender has more to visit now. */
  async function reachFor({ message }: Decision): Promise<boolean> {
    const sender = message && chains[message.from.partition];
    if (!sender) return false;
    const [{ partition }, before] = [sender, needed[sender.partition] ?? 0];
    needed[partition] = Math.max(before, message.from.decision);
    if (sender.links.length > 0) return message.from.decision > before;
    return sender.readOn((await log.bounds('events'))[partition]?.end ?? 0);
  }

  try {
    for (;;) {
      let moved = false;
      for (const chain of chains) moved = (await goOn(chain)) || moved;
      if (moved) continue;
      const waiting = chains.flatMap((chain) => {
        const [link] = chain.links;
        return link && isDue(chain.partition, link) ? [{ chain, decision: link.decision }] : [];
      });
      for (const { decision } of waiting) moved = (await reachFor(decision)) || moved;
      if (moved) continue;
      // Any producer can name a sender, so all may seem to wait for each other.
      const senderOf = ({ message }: Decision): Chain | undefined => chains[message?.from.partition ?? -1];
      const first = waiting.find(({ decision }) => !senderOf(decision)?.links.length) ?? waiting[0];
      if (!first) return chains;
      walker.missCause(first.chain.partition, first.decision, senderOf(first.decision)?.damage !== undefined);
      await goOn(first.chain, true);
    }
  } finally {
    await Promise.all(chains.map((chain) => chain.close()));
  }
}
