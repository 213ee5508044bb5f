import { expect, onTestFinished } from 'vitest';
import type { Log, LogBatch, LogRecord, NewRecord, Ownership, Topic } from '../../log.js';

export interface Following {
  readonly batches: LogBatch[];
  /** Settles as the read does. */
  readonly ended: Promise<void>;
  records(): LogRecord[];
  values(): string[];
  /** Waits until the read has passed every offset below this one. */
  reach(next: number): Promise<void>;
  abort(): void;
}

export function records(...values: string[]): NewRecord[] {
  return values.map((value) => ({ key: 'room', value }));
}

/** Reads in the background until the test ends. */
export function follow(log: Log, topic: Topic, partition: number, from = 0): Following {
  const controller = new AbortController();
  onTestFinished(() => controller.abort());
  const batches: LogBatch[] = [];
  const all = () => batches.flatMap((batch) => batch.records);
  return {
    batches,
    ended: (async () => {
      for await (const batch of log.read(topic, partition, from, controller.signal)) batches.push(batch);
    })(),
    records: all,
    values: () => all().map(({ value }) => value.toString()),
    reach: (next) => expect.poll(() => batches.at(-1)?.next ?? from, { timeout: 45_000 }).toBeGreaterThanOrEqual(next),
    abort: () => controller.abort(),
  };
}

export interface Owner extends Ownership {
  /** Every start of work, in order. */
  readonly started: number[];
  working(): number[];
}

/** Takes a share, and works on each partition until it is told to stop. */
export async function own(log: Log): Promise<Owner> {
  const started: number[] = [];
  const working = new Set<number>();
  const ownership = await log.own(async (partition, signal) => {
    started.push(partition);
    working.add(partition);
    await new Promise((resolve) => signal.addEventListener('abort', () => setImmediate(resolve)));
    working.delete(partition);
  });
  return { started, working: () => [...working].sort(), release: () => ownership.release() };
}
