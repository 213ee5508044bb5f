import { followChain, isHalt, type ChainPosition, type LogBatch, type LogClient } from '@roomlog/log';
import { outlineOf, type Outline } from './outline.js';
import { packOutlines, type PackedOutlines } from './packed-outlines.js';

/** One batch of a chain, and the position that it leads to. */
export interface Stretch {
  readonly outlines: PackedOutlines;
  readonly position: ChainPosition;
  readonly damage?: string;
}

const SLICE = 50;

/** A log of one batch, in slices: what was parsed is then dropped before the garbage collector has to move it. */
function logOf({ from, next, records }: LogBatch): Pick<LogClient, 'read'> {
  return {
    async *read() {
      for (let [at, start] = [0, from]; at === 0 || at < records.length; at += SLICE) {
        const end = records[at + SLICE]?.offset ?? next;
        yield { from: start, next: end, records: records.slice(at, at + SLICE) };
        start = end;
      }
    },
  };
}

/** Checks the seals and links of the batch that follows a position, and parses it. That is most of the work. */
export async function stretchOf(partition: number, position: ChainPosition, batch: LogBatch): Promise<Stretch> {
  const outlines: Outline[] = [];
  let damage: string | undefined;
  try {
    for await (const read of followChain(
      logOf(batch) as LogClient,
      partition,
      new AbortController().signal,
      position,
    )) {
      for (const link of read.links) outlines.push(outlineOf(link));
      ({ position } = read);
    }
  } catch (error) {
    if (!isHalt(error)) throw error;
    damage = error.message;
  }
  return { outlines: packOutlines(outlines), position, damage };
}
