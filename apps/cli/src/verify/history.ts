import { CHAIN_START, type ChainPosition, type Head, type Log } from '@roomlog/log';
import type { Progress } from '../progress-bar.js';
import type { Outline } from './outline.js';
import { Overlaps } from './overlaps.js';
import { Values } from './values.js';
import { walk, type Walker } from './walk.js';

export interface PartitionReport {
  readonly head: ChainPosition;
  /** The decision that was asked about or, if the chain ends before that, its last. */
  readonly earlier: Head;
  readonly isWhole: boolean;
  /** Records that are no decision. */
  readonly skipped: number;
  readonly problems: readonly string[];
  /** Odd, and no proof of damage. */
  readonly doubts: readonly string[];
  /** Values that the backup already lacked from which the log was restored. */
  readonly losses: readonly string[];
  /** The decision that erased each value. */
  readonly erasedIn: ReadonlyMap<string, number>;
}

export interface HistoryOptions {
  /** A read-only embedded log stays as it was when it was opened. */
  readonly openAgain: () => Promise<Log>;
  /** A decision of each partition whose hash is wanted. */
  readonly earlier?: readonly number[];
  readonly progress: Progress;
  readonly signal: AbortSignal;
}

function positionAfter(outline: Outline | undefined): ChainPosition {
  if (!outline) return CHAIN_START;
  const { n: number, offset, hash } = outline;
  return { number, hash, headOffset: offset, nextOffset: offset + 1, skipped: null };
}

/** What has been seen of one partition. */
class Seen {
  last: Outline | undefined;
  earlier: Outline | undefined;
  readonly overlaps: string[] = [];
  readonly doubts: string[] = [];
  readonly values: Values;

  constructor(
    readonly partition: number,
    readonly wanted: number,
  ) {
    this.values = new Values(partition);
  }

  readonly report = (problem: string): void => {
    this.overlaps.push(`partition ${this.partition}, offset ${positionAfter(this.last).headOffset}: ${problem}`);
  };
}

/** Checks every chain, every value, and that no two bookings ever had one room at one time. */
export async function checkHistory(log: Log, options: HistoryOptions): Promise<PartitionReport[]> {
  const { earlier, progress, signal } = options;
  const all = Array.from({ length: log.partitions }, (_, partition) => new Seen(partition, earlier?.[partition] ?? 0));
  const [events, vault] = await Promise.all([log.bounds('events'), log.bounds('vault')]);
  // A decision takes several times as long as a value.
  const weight = 4;
  const total = events.reduce((sum, { end }, index) => sum + weight * end + (vault[index]?.end ?? 0), 0);
  let done = 0;
  const advance = (steps: number): void => progress((done += steps), total);

  let overlaps: Overlaps | undefined = new Overlaps();
  const walker: Walker = {
    advance: (records) => advance(weight * records),
    visit(partition, outline) {
      const { n, stays, others = [] } = outline;
      const seen = all[partition] as Seen;
      seen.last = outline;
      if (n <= seen.wanted) seen.earlier = outline;
      try {
        if (!stays) throw new TypeError('its events cannot be understood');
        seen.values.note(outline);
        overlaps?.check(stays, others, seen.report);
      } catch {
        seen.report(`decision ${n} is sealed, but is not one that Roomlog writes`);
      }
    },
    missCause(partition, { n, message }, isSenderDamaged) {
      // The move that freed a room may lie beyond the damage.
      if (isSenderDamaged) overlaps = undefined;
      else
        all[partition]?.doubts.push(
          `partition ${partition}: decision ${n} follows from decision ${message?.from.decision} of partition ` +
            `${message?.from.partition}, which did not come before it: that partition may have lost its end`,
        );
    },
  };
  // The vault is read while the other core parses decisions, one partition at a time.
  const readVault = async (): Promise<void> => {
    for (const { values } of all) await values.readVault(log, signal, advance);
  };
  const [chains] = await Promise.all([walk(log, walker, signal), readVault()]);
  await readVault();

  const unsure = all.filter(({ values }) => values.hasUnexplainedMarkers);
  if (unsure.length > 0) {
    const later = await options.openAgain();
    const reading = unsure.map(({ values, last }) => values.readLaterErasures(later, positionAfter(last), signal));
    await Promise.all(reading).finally(() => later.close());
  }
  signal.throwIfAborted();

  return all.map((seen) => {
    const { damage, position = CHAIN_START } = chains[seen.partition] ?? {};
    return {
      head: positionAfter(seen.last),
      earlier: positionAfter(seen.earlier),
      isWhole: !damage,
      skipped: position.nextOffset - position.number,
      problems: [...(damage ? [damage] : []), ...seen.overlaps, ...seen.values.problems(!damage)],
      doubts: seen.doubts,
      losses: seen.values.earlierLosses(),
      erasedIn: seen.values.erasedIn,
    };
  });
}
