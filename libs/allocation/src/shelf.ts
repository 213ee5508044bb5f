import type { Slot, Stock } from './conference.js';

/** The time between two neighbouring instants at which anything can change. */
interface Stretch<Holder> {
  left: number;
  readonly holders: Map<Holder, number>;
}

/** The stock of one piece of equipment over time. It answers only for the slots that it was made with. */
export class Shelf<Holder> {
  readonly id: string;
  readonly #indexAt: ReadonlyMap<number, number>;
  readonly #stretches: readonly Stretch<Holder>[];
  readonly #bySlot = new Map<Slot, readonly Stretch<Holder>[]>();

  constructor({ id, count, used = [] }: Stock, slots: readonly Slot[]) {
    const instants = [...new Set([...slots, ...used].flatMap(({ start, end }) => [start, end]))];
    this.id = id;
    this.#indexAt = new Map(instants.toSorted((a, b) => a - b).map((instant, index) => [instant, index]));
    this.#stretches = instants.map(() => ({ left: count, holders: new Map() }));
    for (const use of used) for (const stretch of this.#during(use)) stretch.left -= use.count;
  }

  has(slot: Slot, count: number): boolean {
    return this.#during(slot).every(({ left }) => left >= count);
  }

  take(slot: Slot, count: number, holder: Holder): void {
    for (const stretch of this.#during(slot)) {
      stretch.left -= count;
      stretch.holders.set(holder, count);
    }
  }

  giveBack(slot: Slot, count: number, holder: Holder): void {
    for (const stretch of this.#during(slot)) {
      stretch.left += count;
      stretch.holders.delete(holder);
    }
  }

  /** Adds to `leaving` until enough is left, longest holder first. False if existing bookings leave too little. */
  collect(slot: Slot, count: number, leaving: Holder[]): boolean {
    for (const { left, holders } of this.#during(slot)) {
      let lacking = count - left;
      for (const holder of leaving) lacking -= holders.get(holder) ?? 0;
      for (const [holder, held] of holders) {
        if (lacking <= 0) break;
        if (leaving.includes(holder)) continue;
        leaving.push(holder);
        lacking -= held;
      }
      if (lacking > 0) return false;
    }
    return true;
  }

  #during(slot: Slot): readonly Stretch<Holder>[] {
    let stretches = this.#bySlot.get(slot);
    if (!stretches) {
      stretches = this.#stretches.slice(this.#indexAt.get(slot.start), this.#indexAt.get(slot.end));
      this.#bySlot.set(slot, stretches);
    }
    return stretches;
  }
}
