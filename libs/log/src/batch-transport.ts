import { setTimeout as sleep } from 'node:timers/promises';
import { Server, type CustomTransportStrategy } from '@nestjs/microservices';
import { lastValueFrom } from 'rxjs';
import { isHalt } from './chain/chain-reader.js';
import type { Log, LogBatch, Ownership } from './log.js';

/** The handlers of a microservice on this transport. For one partition they are called one at a time. */
export const PartitionPattern = {
  /** Gets an `Assignment`, and returns the offset of `commands` to go on from. */
  Take: 'partition.take',
  /** Gets a `CommandBatch`. If it throws, the partition is released and taken again. */
  Commands: 'partition.commands',
  /** Gets an `Assignment`. */
  Release: 'partition.release',
} as const;

export interface Assignment {
  readonly partition: number;
  readonly signal: AbortSignal;
}

export interface CommandBatch {
  readonly partition: number;
  readonly batch: LogBatch;
}

/** Hands commands over a batch at a time, from either log. Nest's own Kafka transport hands over single messages. */
export class BatchTransport extends Server implements CustomTransportStrategy {
  /** The partitions that are being decided here, and those of this aggregator's share that cannot be. */
  readonly working = new Set<number>();
  readonly halted = new Set<number>();
  #ownership: Promise<Ownership> | undefined;

  constructor(private readonly log: Log) {
    super();
  }

  /** Calls back once this aggregator's first share of the partitions is folded. */
  listen(callback: (error?: unknown) => void): void {
    let starting: Promise<void>[] | undefined = [];
    this.#ownership = this.log.own((partition, signal) => {
      let started = (): void => {};
      starting?.push(new Promise((resolve) => (started = resolve)));
      return this.#work({ partition, signal }, started);
    });
    this.#ownership
      .then(() => Promise.all(starting ?? []))
      .finally(() => (starting = undefined))
      .then(() => callback(), callback);
  }

  async #work(assignment: Assignment, started: () => void): Promise<void> {
    const { partition, signal } = assignment;
    for (let failures = 0; !signal.aborted; failures++) {
      try {
        const from = await this.#call<number>(PartitionPattern.Take, assignment);
        started();
        this.working.add(partition);
        for await (const batch of this.log.read('commands', partition, from, signal)) {
          await this.#call(PartitionPattern.Commands, { partition, batch });
          failures = 0;
        }
        return;
      } catch (error) {
        if (isHalt(error)) return this.#halt(assignment, error);
        if (!signal.aborted) this.logger.warn(`Taking partition ${partition} again: ${String(error)}`);
      } finally {
        started();
        this.working.delete(partition);
        await this.#call(PartitionPattern.Release, assignment);
      }
      await sleep(Math.min(2000, 10 * 2 ** failures), undefined, { signal }).catch(() => {});
    }
  }

  #halt({ partition, signal }: Assignment, { message }: Error): void {
    this.logger.error(`HALTED: ${message}`);
    if (signal.aborted) return;
    this.halted.add(partition);
    signal.addEventListener('abort', () => this.halted.delete(partition));
  }

  async #call<Result>(pattern: string, data: Assignment | CommandBatch): Promise<Result> {
    const handler = this.getHandlerByPattern(pattern);
    if (!handler) throw new Error(`no handler for ${pattern}`);
    const result = this.transformToObservable<unknown>(Promise.resolve(await handler(data)));
    return (await lastValueFrom(result, { defaultValue: undefined })) as Result;
  }

  async close(): Promise<void> {
    const ownership = await this.#ownership?.catch(() => undefined);
    await ownership?.release();
  }

  on(): never {
    throw new Error('this transport has no events of its own');
  }

  unwrap<T>(): T {
    return this.log as T;
  }
}
