import { DIRECTORY, type Decision } from '@roomlog/contracts';
import { eventsOf, originOf } from '@roomlog/domain';
import { CHAIN_START, partitioner, positionAfter, readChain } from '@roomlog/log';
import type { ChainPosition, LogClient } from '@roomlog/log';
import type { ArchiveWriter } from './archive/writer.js';

/** One partition's share of a cut. */
export interface Share {
  readonly partition: number;
  position: ChainPosition;
  /** The last of its decisions that some decision in the cut follows from. */
  needed: number;
  /** The values that its decisions stored, and those that they erased. */
  readonly stored: Set<string>;
  readonly erased: Set<string>;
}

/**
 * A prefix of each partition's chain that holds the cause of everything in it. So it is a state that the log could have
 * been in, though the partitions are read one after the other while bookings go on. Work that spans partitions may be
 * under way in it: its unanswered messages are folded state, and are sent again after a restore.
 */
export class Cut {
  readonly shares: Share[];
  /** Whether it holds the decision that gave the log its keys. */
  isOpened = false;

  constructor(
    partitions: number,
    private readonly archive: ArchiveWriter,
    private readonly signal: AbortSignal,
  ) {
    this.shares = Array.from({ length: partitions }, (_, partition) => ({
      partition,
      position: CHAIN_START,
      needed: 0,
      stored: new Set(),
      erased: new Set(),
    }));
  }

  /** Moves on past all that the log holds now, and writes those decisions to the archive. */
  async advance(log: LogClient): Promise<void> {
    // Last, so that it has every user who acted in the others, which no message would vouch for.
    const directory = this.shares[partitioner(log.partitions)(DIRECTORY)] as Share;
    for (const share of this.shares) if (share !== directory) await this.#read(log, share, Infinity);
    await this.#read(log, directory, Infinity);

    // No further than is needed: causes lie in the past, so this ends however fast the log grows.
    for (let short; (short = this.shares.find(({ needed, position }) => needed > position.number));) {
      const { needed } = short;
      await this.#read(log, short, needed);
      // Any producer can name a decision that was never made.
      if (short.position.number < needed) short.needed = 0;
    }
  }

  async #read(log: LogClient, share: Share, last: number): Promise<void> {
    const { partition } = share;
    for await (const { links, position } of readChain(log, partition, share.position, this.signal)) {
      const taken = links.filter(({ decision }) => decision.n <= last);
      for (const { decision } of taken) this.#note(share, decision);
      await this.archive.write(
        taken.map(({ record }) => ({ kind: 'decision', partition, key: record.key ?? '', bytes: record.value })),
      );
      const final = taken.find(({ decision }) => decision.n === last);
      share.position = final ? positionAfter(final) : position;
      if (final) break;
    }
    this.signal.throwIfAborted();
  }

  #note(share: Share, decision: Decision): void {
    const { value, message } = decision;
    if (value) share.stored.add(value);
    if (message) this.#need(message.from.partition, message.from.decision);
    for (const event of eventsOf(decision)) {
      if (event.type === 'ValuesErased') for (const id of event.values) share.erased.add(id);
      else if (event.type === 'LogOpened') this.isOpened = true;
      // Past the cut these numbers are given again, to decisions that would then be told to nobody.
      else if (event.type === 'NotificationsPosted') this.#needAll(event.bookmark.through);
      else if ('subscription' in event) this.#needAll(event.subscription.after);
      else if (event.type === 'SheetPrinted') this.#needAll(event.printing.through);
      // Its meeting's number would go to somebody else's.
      else if (event.type === 'VisitorListed') this.#needBooking(event.visit.bookingId);
    }
  }

  #needBooking(id = ''): void {
    const origin = originOf(id);
    if (origin) this.#need(origin.partition, origin.number);
  }

  #needAll(numbers: readonly number[]): void {
    for (const [partition, number] of numbers.entries()) this.#need(partition, number);
  }

  #need(partition: number, number: number): void {
    const share = this.shares[partition];
    if (share) share.needed = Math.max(share.needed, number);
  }
}
