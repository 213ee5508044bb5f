import type { BatchTransport } from '@roomlog/log';
import { Counter, exponentialBuckets, Gauge, Histogram, Registry } from 'prom-client';
import type { Confirmed } from './draft.js';

/** An aggregator's metrics. The registry is its own, as it may run on a thread of its own. */
export class Meter {
  readonly registry = new Registry();
  readonly #decisions = new Counter({
    name: 'roomlog_aggregator_decisions_total',
    help: 'Decisions that the log has confirmed',
    labelNames: ['outcome'],
    registers: [this.registry],
  });
  readonly #batches = new Histogram({
    name: 'roomlog_aggregator_batch_duration_seconds',
    help: 'From taking a batch of commands until the log has confirmed their decisions',
    buckets: exponentialBuckets(0.001, 2, 14),
    registers: [this.registry],
  });

  constructor(partitions: number, { working, halted }: BatchTransport) {
    const flagEach = (name: string, help: string, members: ReadonlySet<number>): Gauge =>
      new Gauge({
        name,
        help,
        labelNames: ['partition'],
        registers: [this.registry],
        collect() {
          for (let partition = 0; partition < partitions; partition++)
            this.set({ partition }, Number(members.has(partition)));
        },
      });
    flagEach('roomlog_aggregator_partition_owned', '1 if this aggregator decides the partition', working);
    flagEach('roomlog_aggregator_partition_halted', '1 if it has stopped at damage there', halted);
    // So that a rate is known from the first one on.
    for (const outcome of ['accepted', 'refused']) this.#decisions.inc({ outcome }, 0);
  }

  note({ decisions, seconds }: Confirmed): void {
    const counts = new Map<string, number>();
    for (const { outcome } of decisions) counts.set(outcome.status, (counts.get(outcome.status) ?? 0) + 1);
    for (const [outcome, count] of counts) this.#decisions.inc({ outcome }, count);
    this.#batches.observe(seconds);
  }
}
