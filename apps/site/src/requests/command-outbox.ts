import { Injectable } from '@nestjs/common';
import type { CommandRecord } from '@roomlog/contracts';
import { APPEND_LIMIT, type NewRecord } from '@roomlog/log';
import { QueueFile } from '../queue/queue-file.js';
import { Replica } from '../replica/replica.js';
import { SiteSettings } from '../site-settings.js';

/** In a long turn of the event loop, commands leave in groups of this many, so the aggregator need not sit idle. */
const GROUP = 48;
const RETRY_AFTER = 1000;

/** Gathers the commands of a turn of the event loop into one append for each partition. */
@Injectable()
export class CommandOutbox {
  readonly #unsent = new Map<number, number>();
  #gathered = new Map<number, NewRecord[]>();
  #count = 0;
  #characters = 0;

  constructor(
    private readonly settings: SiteSettings,
    private readonly replica: Replica,
    private readonly queue: QueueFile,
  ) {}

  unsentTo(partition: number): number {
    return this.#unsent.get(partition) ?? 0;
  }

  send(partition: number, record: NewRecord): void {
    // A character takes three bytes at most.
    if (3 * (this.#characters + record.value.length) > APPEND_LIMIT.bytes) this.#flush();
    if (this.#count === 0) setImmediate(() => this.#flush());
    const records = this.#gathered.get(partition);
    if (records) records.push(record);
    else this.#gathered.set(partition, [record]);
    this.#characters += record.value.length;
    if (++this.#count === GROUP) this.#flush();
  }

  #flush(): void {
    for (const [partition, records] of this.#gathered) {
      this.#unsent.set(partition, this.unsentTo(partition) + records.length);
      this.#append(partition, records);
    }
    this.#gathered = new Map();
    this.#count = this.#characters = 0;
  }

  /** Goes on past the deadline, so that a status URL ends in a recorded refusal rather than in silence. */
  #append(partition: number, records: NewRecord[]): void {
    this.settings.log.append('commands', partition, records).then(
      () => this.#unsent.set(partition, this.unsentTo(partition) - records.length),
      () => this.replica.stopped || setTimeout(() => this.#retry(partition, records), RETRY_AFTER).unref(),
    );
  }

  /** The queue sends its own again. A copy from here could be late, and that would be its answer for good. */
  #retry(partition: number, records: NewRecord[]): void {
    const own = records.filter(({ value }) => !this.queue.get((JSON.parse(value) as CommandRecord).id));
    this.#unsent.set(partition, this.unsentTo(partition) - records.length + own.length);
    if (own.length > 0) this.#append(partition, own);
  }
}
