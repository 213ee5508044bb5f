import { APPEND_LIMIT, type LogClient, type NewRecord, type Topic } from '@roomlog/log';

const MAX_IN_FLIGHT = 4;

interface Batch {
  readonly topic: Topic;
  readonly partition: number;
  readonly records: NewRecord[];
  bytes: number;
}

/** Appends a long run of records, in batches, of which a few are on their way at once. */
export class Loader {
  readonly #inFlight: Promise<unknown>[] = [];
  #batch: Batch | undefined;

  constructor(private readonly log: LogClient) {}

  async add(topic: Topic, partition: number, key: string, value: Buffer): Promise<void> {
    const open = this.#batch;
    const fits = open && open.records.length < APPEND_LIMIT.records && open.bytes + value.length <= APPEND_LIMIT.bytes;
    if (!fits || open.topic !== topic || open.partition !== partition) await this.#send(MAX_IN_FLIGHT);
    this.#batch ??= { topic, partition, records: [], bytes: 0 };
    this.#batch.records.push({ key, value: value.toString() });
    this.#batch.bytes += value.length;
  }

  /** Resolves once every record is stored. */
  drain(): Promise<void> {
    return this.#send(0);
  }

  async #send(mayRemain: number): Promise<void> {
    if (this.#batch) {
      const { topic, partition, records } = this.#batch;
      const stored = this.log.append(topic, partition, records);
      // A failure is thrown when its turn comes.
      stored.catch(() => {});
      this.#inFlight.push(stored);
      this.#batch = undefined;
    }
    while (this.#inFlight.length > mayRemain) await this.#inFlight.shift();
  }
}
