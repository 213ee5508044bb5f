import type { Bounds, LogBatch, LogRecord, NewRecord, Topic } from '@roomlog/log';
import type { World } from '../world/world.js';

class Partition {
  records: LogRecord[] = [];
  end = 0;
  readonly awaiting = new Set<() => void>();
}

/** The three topics, as Kafka keeps them. What it has stored, it never loses. */
export class Broker {
  /** Each partition's leader has a clock of its own. */
  readonly clocks;
  lastWrite = 0;
  readonly #topics;

  /** @param witness is shown each record as it is stored */
  constructor(
    private readonly world: World,
    readonly partitions: number,
    private readonly witness: (topic: Topic, partition: number, record: LogRecord) => void,
  ) {
    const each = <Item>(make: () => Item) => Array.from({ length: partitions }, make);
    const topic = () => each(() => new Partition());
    this.clocks = each(() => ({ skew: 0 }));
    this.#topics = { commands: topic(), events: topic(), vault: topic() };
  }

  partition(topic: Topic, partition: number) {
    return this.#topics[topic][partition]!;
  }

  store(topic: Topic, partition: number, records: readonly NewRecord[], writer: string) {
    const { world } = this;
    const place = this.partition(topic, partition);
    const [first, time] = [place.end, world.now + this.clocks[partition]!.skew];
    world.note(`${writer} appends ${records.length} to ${topic} ${partition} at ${first}`);
    this.lastWrite = world.elapsed;
    for (const { key, value } of records) {
      const record = { offset: place.end++, time, key, value: Buffer.from(value) };
      place.records.push(record);
      this.witness(topic, partition, record);
    }
    for (const wake of place.awaiting) wake();
    return first;
  }

  bounds(topic: Topic): Bounds[] {
    return this.#topics[topic].map(({ end }) => ({ first: 0, end }));
  }

  /** A fetch can end anywhere, even within an append. */
  fetch(topic: Topic, partition: number, from: number): LogBatch {
    const { records, end } = this.partition(topic, partition);
    const { isCalm, dice } = this.world;
    const next = isCalm ? end : Math.min(end, from + dice.oneOf(1, 4, 50, 500, 500));
    const isWhole = records.length === end;
    return {
      from,
      next,
      records: isWhole ? records.slice(from, next) : records.filter(({ offset }) => from <= offset && offset < next),
    };
  }

  /** Keeps the last record of each key in the vault. */
  compact() {
    for (const place of this.#topics.vault) {
      const last = new Map(place.records.map((record) => [record.key, record]));
      place.records = place.records.filter((record) => last.get(record.key) === record);
    }
  }
}
