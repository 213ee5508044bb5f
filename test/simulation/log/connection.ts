import { appendAll, type Log, type NewRecord, type PartitionWork, type Topic } from '@roomlog/log';
import type { Process } from '../world/process.js';
import { Mishap } from '../world/world.js';
import type { Broker } from './broker.js';
import type { Group } from './group.js';

interface Append {
  readonly records: readonly NewRecord[];
  readonly resolve: (offset: number) => void;
  readonly reject: (error: Error) => void;
}

/** One process's `Log`. It does all that the port allows a back end to do. */
export class Connection implements Log {
  readonly commandSource = 'simulation';
  readonly appendsTogether = false;
  readonly closesSegmentsAfter = 20_000;
  readonly partitions;
  readonly #world;
  /** The appends to one partition keep their order. */
  readonly #queues = new Map<string, Append[]>();

  constructor(
    private readonly process: Process,
    private readonly broker: Broker,
    private readonly group?: Group,
  ) {
    this.partitions = broker.partitions;
    this.#world = process.world;
  }

  #latency() {
    const { dice, elapsed } = this.#world;
    return Math.max(0, this.process.machine.cutOffUntil - elapsed) + 1 + dice.below(dice.oneOf(3, 3, 30));
  }

  #delay() {
    const { dice } = this.#world;
    return dice.below(dice.oneOf(300, 3000, 3000, 15_000, 90_000));
  }

  append(topic: Topic, partition: number, records: readonly NewRecord[]) {
    return new Promise<number>((resolve, reject) => {
      const name = `${topic} ${partition}`;
      const queue = this.#queues.get(name) ?? [];
      this.#queues.set(name, queue);
      if (queue.push({ records: [...records], resolve, reject }) === 1) this.#send(topic, partition, queue);
    });
  }

  #send(topic: Topic, partition: number, queue: Append[]) {
    const [world, { process }] = [this.#world, this];
    const { name } = process.machine;
    const { records, resolve, reject } = queue[0]!;
    const store = () => this.broker.store(topic, partition, records, name);
    const answer = (tell: () => void) =>
      process.resume(this.#latency(), () => {
        queue.shift();
        if (queue.length > 0) this.#send(topic, partition, queue);
        tell();
      });

    world.after(this.#latency() + (world.strikes('append is slow', name) ? this.#delay() >> 2 : 0), () => {
      // It may or may not have left the machine.
      if (!process.isAlive && world.dice.below(2) === 0) return;
      if (world.strikes('append fails', name)) return answer(() => reject(new Mishap('append fails')));
      if (world.strikes('append fails, yet lands later', name)) {
        world.after(this.#delay(), store);
        return answer(() => reject(new Mishap('append fails, yet lands later')));
      }
      const offset = store();
      if (world.strikes('append is repeated much later', name)) world.after(this.#delay(), store);
      if (world.strikes('append is repeated', name)) process.later(100, () => this.#send(topic, partition, queue));
      else if (world.strikes('acknowledgement is lost', name))
        answer(() => reject(new Mishap('acknowledgement is lost')));
      else answer(() => resolve(offset));
    });
  }

  erase(partition: number, keys: readonly string[], value: string) {
    const markers = keys.map((key) => ({ key, value }));
    return appendAll(this, 'vault', partition, markers);
  }

  async bounds(topic: Topic) {
    const bounds = this.broker.bounds(topic);
    await this.process.wait(this.#latency());
    if (this.#world.strikes('bounds fail', this.process.machine.name)) throw new Mishap('bounds fail');
    return bounds;
  }

  async *read(topic: Topic, partition: number, from: number, signal: AbortSignal) {
    const { process, broker } = this;
    const place = broker.partition(topic, partition);
    let goOn: (() => void) | undefined;
    const onAbort = () => goOn?.();
    const onRecords = () => {
      place.awaiting.delete(onRecords);
      if (!process.isAlive) return;
      const isSlow = this.#world.strikes('read is slow', process.machine.name);
      process.resume(this.#latency() + (isSlow ? this.#delay() >> 2 : 0), () => goOn?.());
    };
    signal.addEventListener('abort', onAbort);
    try {
      while (!signal.aborted) {
        await new Promise<void>((resolve) => {
          goOn = resolve;
          if (from < place.end) onRecords();
          else place.awaiting.add(onRecords);
        });
        if (signal.aborted) return;
        const batch = broker.fetch(topic, partition, from);
        from = batch.next;
        yield batch;
      }
    } finally {
      place.awaiting.delete(onRecords);
      signal.removeEventListener('abort', onAbort);
    }
  }

  async own(work: PartitionWork) {
    if (!this.group) throw new Error('only an aggregator owns partitions');
    return this.group.join(this.process, work);
  }

  async close() {}
}
