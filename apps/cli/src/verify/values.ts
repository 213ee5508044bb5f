import { VALUE_FORMAT, type Event } from '@roomlog/contracts';
import { eventsOf } from '@roomlog/domain';
import { formatOfValue, isHalt, isMarker, isReadable, readChain } from '@roomlog/log';
import type { ChainPosition, LogClient } from '@roomlog/log';
import { IdTable } from './id-table.js';
import type { Outline } from './outline.js';

function faultOf(value: Buffer): string {
  const format = formatOfValue(value);
  return format > VALUE_FORMAT ? `has format ${format}, which needs a newer Roomlog` : 'is unreadable';
}

/** What one partition's decisions say that its vault holds. */
export class Values {
  /** The decision that erased each. */
  readonly erasedIn = new Map<string, number>();
  /** The offset of the decision that stored each. */
  readonly #stored = new IdTable();
  /** An offset at which the vault has each, or its marker. Stray ones are among them. */
  readonly #held = new IdTable();
  /** Those whose markers a decision has recorded as written. */
  readonly #recorded = new Set<string>();
  readonly #marked = new Set<string>();
  /** What is wrong with other records under these keys. It counts only where there is no readable one. */
  readonly #faults = new Map<string, string>();
  #next = 0;

  constructor(private readonly partition: number) {}

  note({ n, offset, value, others = [] }: Outline): void {
    if (value) this.#stored.set(value, offset);
    for (const event of others) {
      if (event.type === 'MarkersWritten') for (const id of event.values) this.#recorded.add(id);
      else this.#noteErasure(event, n);
    }
  }

  #noteErasure(event: Event, number: number): void {
    if (event.type !== 'ValuesErased') return;
    for (const id of event.values) if (!this.erasedIn.has(id)) this.erasedIn.set(id, number);
  }

  /** Goes on to its present end. A value is stored before its decision, so a last call after those misses none. */
  async readVault(log: LogClient, signal: AbortSignal, advance: (records: number) => void): Promise<void> {
    const { first = 0, end = 0 } = (await log.bounds('vault'))[this.partition] ?? {};
    const start = Math.max(first, this.#next);
    if (start >= end) return;
    for await (const { from, records, next } of log.read('vault', this.partition, start, signal)) {
      for (const { key, offset, value } of records)
        if (key !== null && value.length > 0) this.#meet(key, offset, value);
      advance(next - from);
      if ((this.#next = next) >= end) return;
    }
    signal.throwIfAborted();
  }

  #meet(id: string, offset: number, value: Buffer): void {
    if (!isReadable(value)) return void this.#faults.set(id, faultOf(value));
    this.#held.set(id, offset);
    if (isMarker(value)) this.#marked.add(id);
  }

  get hasUnexplainedMarkers(): boolean {
    return [...this.#marked].some((id) => this.#stored.get(id) !== undefined && !this.erasedIn.has(id));
  }

  /** A marker can be of an erasure that was decided while the vault was being read. */
  async readLaterErasures(log: LogClient, from: ChainPosition, signal: AbortSignal): Promise<void> {
    try {
      for await (const { links } of readChain(log, this.partition, from, signal))
        for (const { decision } of links) for (const event of eventsOf(decision)) this.#noteErasure(event, decision.n);
    } catch (error) {
      if (!isHalt(error)) throw error;
    }
  }

  /** @param isWhole whether the chain could be read to its end. If not, an erasure may lie beyond the damage. */
  *problems(isWhole: boolean): Generator<string> {
    const faults = new Map<string, string>();
    for (const id of this.#stored.without(this.#held))
      faults.set(id, this.#faults.get(id) ?? 'is missing from the vault');
    for (const id of this.#marked)
      if (isWhole && !this.erasedIn.has(id)) faults.set(id, 'has a marker in its place, but no decision erased it');
    for (const id of this.#recorded)
      if (!this.#marked.has(id) && !faults.has(id)) faults.set(id, 'was erased, but is still in the vault');
    for (const [id, fault] of faults) {
      const offset = this.#stored.get(id);
      if (offset !== undefined) yield `partition ${this.partition}, offset ${offset}: its value ${id} ${fault}`;
    }
  }
}
