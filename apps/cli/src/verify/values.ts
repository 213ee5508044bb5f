import type { Event } from '@roomlog/contracts';
import { eventsOf } from '@roomlog/domain';
import { isHalt, isMarker, isReadable, LOST, readChain } from '@roomlog/log';
import type { ChainPosition, LogClient } from '@roomlog/log';
import { IdTable } from './id-table.js';
import type { Outline } from './outline.js';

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
  /** Those with other records under their keys, which counts only where there is no readable one. */
  readonly #spoilt = new Set<string>();
  /** Those that were lost already when the log was backed up and restored. */
  readonly #lostEarlier = new Set<string>();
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
    if (!isReadable(value)) return void (LOST.equals(value) ? this.#lostEarlier : this.#spoilt).add(id);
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
      if (!this.#lostEarlier.has(id))
        faults.set(id, `is lost: it is ${this.#spoilt.has(id) ? 'unreadable' : 'missing from the vault'}`);
    for (const id of this.#marked)
      if (isWhole && !this.erasedIn.has(id)) faults.set(id, 'has a marker in its place, but no decision erased it');
    for (const id of this.#recorded)
      if (!this.#marked.has(id) && !faults.has(id)) faults.set(id, 'was erased, but is still in the vault');
    for (const [id, fault] of faults) if (this.#stored.get(id) !== undefined) yield this.#name(id, fault);
  }

  /** Nothing can mend these, and they must not hide new damage for ever. */
  earlierLosses(): string[] {
    const ids = [...this.#stored.without(this.#held)].filter((id) => this.#lostEarlier.has(id));
    return ids.map((id) => this.#name(id, 'was lost before a restore'));
  }

  #name(id: string, fault: string): string {
    return `partition ${this.partition}, offset ${this.#stored.get(id)}: its value ${id} ${fault}`;
  }
}
