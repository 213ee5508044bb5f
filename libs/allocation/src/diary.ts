/** Who has something that only one can have at a time. Entries never overlap, so their starts order their ends too. */
export class Diary<Holder> {
  readonly #starts: number[] = [];
  readonly #ends: number[] = [];
  readonly #holders: Holder[] = [];

  add(start: number, end: number, holder: Holder): void {
    const index = this.#firstEndingAfter(start);
    this.#starts.splice(index, 0, start);
    this.#ends.splice(index, 0, end);
    this.#holders.splice(index, 0, holder);
  }

  remove(start: number): void {
    const index = this.#firstEndingAfter(start);
    this.#starts.splice(index, 1);
    this.#ends.splice(index, 1);
    this.#holders.splice(index, 1);
  }

  isFree(start: number, end: number): boolean {
    return !this.#startsBefore(this.#firstEndingAfter(start), end);
  }

  /** For a time that is free. */
  idleBefore(start: number): number {
    const index = this.#firstEndingAfter(start);
    return index === 0 ? Infinity : start - (this.#ends[index - 1] as number);
  }

  /** Adds those who hold any of the period, unless they are there already. */
  collect(start: number, end: number, into: Holder[]): void {
    for (let index = this.#firstEndingAfter(start); this.#startsBefore(index, end); index++) {
      const holder = this.#holders[index] as Holder;
      if (!into.includes(holder)) into.push(holder);
    }
  }

  #startsBefore(index: number, time: number): boolean {
    return index < this.#starts.length && (this.#starts[index] as number) < time;
  }

  #firstEndingAfter(time: number): number {
    const ends = this.#ends;
    let low = 0;
    let high = ends.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((ends[middle] as number) > time) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}
