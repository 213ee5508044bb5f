import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { startAggregator } from '@roomlog/aggregator';
import { decide, type Decide } from '@roomlog/domain';
import type { Log, LogBatch } from '@roomlog/log';
import { eachPartition } from '../system/records.js';
import type { System } from '../system/start-system.js';

export const STRICT_RULES = 999;

/** A release that allows no booking of more than an hour. */
const strict: Decide = (state, input, layout) => {
  const decision = { ...decide(state, input, layout), rules: STRICT_RULES };
  const request = decision.command?.request;
  if (request?.type !== 'BookRoom' || request.end - request.start <= 3_600_000) return decision;
  return { ...decision, value: undefined, outcome: { status: 'refused', refusal: { reason: 'too-long' } } };
};

export type Rival = 'lenient' | 'strict';

/** Two aggregators with different rules, each sure that it owns every partition. */
export class RivalWriters implements AsyncDisposable {
  /** While this is set, each writer's decisions wait for the other's, and this one's are stored first. */
  first: Rival | undefined;
  readonly #waiting = new Map<Rival, () => Promise<unknown>>();
  readonly #stopped = new AbortController();
  readonly #aggregators: { close(): Promise<void> }[] = [];

  constructor(private readonly system: System) {}

  async start(): Promise<void> {
    const { log, folder, options } = this.system;
    const commands = options.log === 'kafka' ? log : copyOfCommands(log, this.#stopped.signal);
    for (const [rival, rules] of [['lenient', decide] as const, ['strict', strict] as const]) {
      const dataFolder = join(folder, rival);
      this.#aggregators.push(await startAggregator({ log: this.#logOf(rival, commands), dataFolder, decide: rules }));
    }
  }

  #logOf(rival: Rival, commands: Pick<Log, 'read'>): Log {
    const { log } = this.system;
    return {
      partitions: log.partitions,
      commandSource: log.commandSource,
      appendsTogether: false,
      bounds: (topic) => log.bounds(topic),
      close: () => Promise.resolve(),
      read: (topic, ...rest) => (topic === 'commands' ? commands : log).read(topic, ...rest),
      append: (topic, ...rest) => {
        const append = () => log.append(topic, ...rest);
        return topic === 'events' && this.first ? this.#inTurn(rival, append) : append();
      },
      own: (work) => {
        const released = new AbortController();
        const working = Array.from({ length: log.partitions }, (_, n) => work(n, AbortSignal.any([released.signal])));
        const release = async () => {
          released.abort();
          await Promise.all(working);
        };
        return Promise.resolve({ release });
      },
    };
  }

  #inTurn(rival: Rival, append: () => Promise<number>): Promise<number> {
    return new Promise((resolve, reject) => {
      this.#waiting.set(rival, () => append().then(resolve, reject));
      if (this.#waiting.size === 2) void this.#letThrough();
    });
  }

  async #letThrough(): Promise<void> {
    const turns = [...this.#waiting].sort(([rival]) => (rival === this.first ? -1 : 1));
    this.#waiting.clear();
    // Appends to one partition keep the order of the calls.
    await Promise.all(turns.map(([, append]) => append()));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.first = undefined;
    await this.#letThrough();
    await Promise.all(this.#aggregators.splice(0).map((aggregator) => aggregator.close()));
    this.#stopped.abort();
  }
}

/** The embedded log forgets a command once it is read. This keeps them, for any number of readers. */
function copyOfCommands(log: Log, stopped: AbortSignal): Pick<Log, 'read'> {
  const arrivals = new EventEmitter().setMaxListeners(0);
  const copies = Array.from({ length: log.partitions }, (): LogBatch[] => []);
  void eachPartition(log, async (partition) => {
    for await (const batch of log.read('commands', partition, 0, AbortSignal.any([stopped]))) {
      copies[partition]?.push(batch);
      arrivals.emit('batch');
    }
  });
  return {
    async *read(_, partition, from, signal) {
      while (!signal.aborted) {
        const batch = copies[partition]?.find(({ next }) => next > from);
        if (batch) yield { from, next: batch.next, records: batch.records.filter(({ offset }) => offset >= from) };
        else await once(arrivals, 'batch', { signal }).catch(() => {});
        from = batch?.next ?? from;
      }
    },
  };
}
