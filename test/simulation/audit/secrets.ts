import type { CommandRecord } from '@roomlog/contracts';
import { demand, none } from '../../../libs/domain/src/testing/simulation/auditor.js';
import type { Entry } from './log-auditor.js';

/** Each request's personal data has a word of its own, so it can be found wherever it has gone. */
export class Secrets {
  /** By value, those that decisions have stored and not erased. */
  readonly kept = new Map<string, string>();
  readonly #ever = new Map<string, string>();
  readonly #erased = new Set<string>();
  readonly #inVault = new Set<string>();

  static numbered(number: number) {
    return `secret${number}z`;
  }

  static in(text: string) {
    return [...new Set(text.match(/secret\d+z/g))];
  }

  noteStored(id: string, text: string) {
    this.#inVault.add(id);
    const isMarker = Secrets.in(text).length === 0;
    if (isMarker) demand(this.#erased.has(id), 'no marker is written before its erasure is decided', id);
  }

  observe({ decision: { value, settles = [] }, events }: Entry, sent: Partial<CommandRecord> | undefined) {
    if (value) {
      demand(this.#inVault.has(value), 'a value is stored before its decision', value);
      const [secret = ''] = Secrets.in(JSON.stringify(sent?.personal));
      this.kept.set(value, secret);
      this.#ever.set(value, secret);
    }
    for (const settled of settles)
      if (settled.value && settled.outcome.status === 'refused') this.kept.delete(settled.value);
    for (const event of events) {
      if (event.type !== 'ValuesErased') continue;
      const inUse = event.values.filter((id) => this.kept.has(id));
      if (event.cause === 'stray') none(inUse, 'no value in use is taken for a stray');
      for (const id of event.values) {
        this.kept.delete(id);
        this.#erased.add(id);
      }
    }
  }

  /** A site is given a decision's own value, or nothing once that is erased. */
  checkValue(id: string, text: string) {
    const [found] = Secrets.in(text);
    demand(found ? found === this.#ever.get(id) : this.#erased.has(id), 'a decision comes with its value', id, text);
  }

  /** Once all is quiet, a place that keeps values has exactly those in use. */
  inspect(place: string, bytes: Buffer) {
    const found = new Set(Secrets.in(bytes.toString('latin1')));
    const due = new Set(this.kept.values());
    const named = (secret: string) => [secret, [...this.#ever].find(([, each]) => each === secret)?.[0]];
    none([...found].filter((each) => !due.has(each)).map(named), `an erased or stray value is gone from ${place}`);
    none([...due].filter((each) => !found.has(each)).map(named), `${place} has every value that is in use`);
  }
}
