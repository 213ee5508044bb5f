import { VALUE_FORMAT, type Event } from '@roomlog/contracts';
import { eventsOf } from '@roomlog/domain';
import { isHalt, isMarker, readChain, type ChainPosition, type Link, type LogClient } from '@roomlog/log';

function faultOf(value: Buffer): string | undefined {
  try {
    const { v, personal } = JSON.parse(value.toString()) as { v: number; personal?: object };
    if (v > VALUE_FORMAT) return `has format ${v}, which needs a newer Roomlog`;
    if (v === VALUE_FORMAT && personal && typeof personal === 'object') return undefined;
  } catch {
    // The error would quote the value.
  }
  return 'is unreadable';
}

/** What one partition's decisions say that its vault holds. */
export class Values {
  /** The decision that erased each. */
  readonly erasedIn = new Map<string, number>();
  /** The offset of the decision that stored each. Once the value has been met, the complement of that. */
  readonly #stored = new Map<string, number>();
  /** Those whose markers a decision has recorded as written. */
  readonly #recorded = new Set<string>();
  readonly #marked = new Set<string>();
  readonly #faults = new Map<string, string>();
  #met = 0;

  constructor(private readonly partition: number) {}

  note({ decision, record }: Link, events: readonly Event[]): void {
    if (decision.value) this.#stored.set(decision.value, record.offset);
    for (const event of events) {
      if (event.type === 'MarkersWritten') for (const id of event.values) this.#recorded.add(id);
      else this.#noteErasure(event, decision.n);
    }
  }

  #noteErasure(event: Event, number: number): void {
    if (event.type !== 'ValuesErased') return;
    for (const id of event.values) if (!this.erasedIn.has(id)) this.erasedIn.set(id, number);
  }

  /** After the decisions: a value is stored before its own, so none can be missed while the system runs. */
  async readVault(log: LogClient, signal: AbortSignal, advance: (records: number) => void): Promise<void> {
    const { first = 0, end = 0 } = (await log.bounds('vault'))[this.partition] ?? {};
    if (first >= end) return;
    for await (const { from, records, next } of log.read('vault', this.partition, first, signal)) {
      for (const { key, value } of records) if (key !== null && value.length > 0) this.#meet(key, value);
      advance(next - from);
      if (next >= end) return;
    }
    signal.throwIfAborted();
  }

  #meet(id: string, value: Buffer): void {
    const offset = this.#stored.get(id);
    if (offset === undefined) return;
    if (isMarker(value)) this.#marked.add(id);
    else if (offset >= 0) {
      const fault = faultOf(value);
      if (fault) this.#faults.set(id, fault);
    }
    if (offset < 0) return;
    this.#stored.set(id, ~offset);
    this.#met += 1;
  }

  get hasUnexplainedMarkers(): boolean {
    return [...this.#marked].some((id) => !this.erasedIn.has(id));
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
    const faults = new Map(this.#faults);
    if (this.#met < this.#stored.size)
      for (const [id, offset] of this.#stored) if (offset >= 0) faults.set(id, 'is missing from the vault');
    for (const id of this.#marked)
      if (isWhole && !this.erasedIn.has(id)) faults.set(id, 'has a marker in its place, but no decision erased it');
    for (const id of this.#recorded)
      if (this.#stored.has(id) && !this.#marked.has(id) && !faults.has(id))
        faults.set(id, 'was erased, but is still in the vault');
    for (const [id, fault] of faults) {
      const offset = this.#stored.get(id) ?? 0;
      yield `partition ${this.partition}, offset ${Math.max(offset, ~offset)}: its value ${id} ${fault}`;
    }
  }
}
