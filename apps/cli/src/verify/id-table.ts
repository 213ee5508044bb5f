const ZERO = '0'.charCodeAt(0);
const UNCOUNTED = 100;

/** The number that an id's last two characters make. */
function placeOf(id: string): number {
  const [tens, ones] = [id.charCodeAt(id.length - 2) - ZERO, id.charCodeAt(id.length - 1) - ZERO];
  return tens >= 0 && tens <= 9 && ones >= 0 && ones <= 9 ? 10 * tens + ones : UNCOUNTED;
}

/** A number for each id. Ids count up, so a hundred share an entry: a map of millions would mostly wait for memory. */
export class IdTable {
  readonly #rows = new Map<string, (number | undefined)[]>();
  /** Those that do not end in two digits. */
  readonly #others = new Map<string, number>();

  get(id: string): number | undefined {
    const place = placeOf(id);
    return place === UNCOUNTED ? this.#others.get(id) : this.#rows.get(id.slice(0, -2))?.[place];
  }

  set(id: string, number: number): void {
    const place = placeOf(id);
    if (place === UNCOUNTED) return void this.#others.set(id, number);
    const stem = id.slice(0, -2);
    let row = this.#rows.get(stem);
    if (!row) this.#rows.set(stem, (row = []));
    row[place] = number;
  }

  /** The ids that are here, and not there. */
  *without(other: IdTable): Generator<string> {
    for (const id of this.#others.keys()) if (!other.#others.has(id)) yield id;
    for (const [stem, row] of this.#rows) {
      const theirs = other.#rows.get(stem) ?? [];
      for (let place = 0; place < row.length; place++)
        if (row[place] !== undefined && theirs[place] === undefined) yield stem + String(place).padStart(2, '0');
    }
  }
}
