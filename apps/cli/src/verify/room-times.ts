const WIDTH = 3;

/** The times at which one room is taken, in order and without overlap. Each has its holder, as a number. */
export class RoomTimes {
  /** Start, end and holder, side by side: a search among a million objects would mostly wait for memory. */
  #cells = new Float64Array(4 * WIDTH);
  #used = 0;

  /** Takes the time, or else gives a holder who has some of it. */
  take(start: number, end: number, holder: number): number | undefined {
    const at = this.#placeOf(end);
    if (at > 0 && (this.#cells[at - 2] ?? 0) > start) return this.#cells[at - 1];
    if (this.#used === this.#cells.length) {
      const full = this.#cells;
      (this.#cells = new Float64Array(2 * full.length)).set(full);
    }
    const cells = this.#cells.copyWithin(at + WIDTH, at, this.#used);
    [cells[at], cells[at + 1], cells[at + 2]] = [start, end, holder];
    this.#used += WIDTH;
    return undefined;
  }

  free(start: number, holder: number): void {
    const at = this.#placeOf(start);
    if (at === this.#used || this.#cells[at + 2] !== holder) return;
    this.#cells.copyWithin(at, at + WIDTH, this.#used);
    this.#used -= WIDTH;
  }

  /** Of the first that starts at or after the time. */
  #placeOf(time: number): number {
    let [low, high] = [0, this.#used / WIDTH];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#cells[middle * WIDTH] ?? 0) < time) low = middle + 1;
      else high = middle;
    }
    return low * WIDTH;
  }
}
