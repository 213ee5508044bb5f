/** `serial` orders those that have the same corner. */
export interface Cornered {
  readonly corner: readonly number[];
  readonly serial: number;
}

const MOST_PARTS = 16;

function compare(a: Cornered, b: Cornered): number {
  for (let axis = 0; axis < a.corner.length; axis++) {
    if (a.corner[axis] !== b.corner[axis]) return a.corner[axis]! < b.corner[axis]! ? -1 : 1;
  }
  return a.serial - b.serial;
}

function reaches(point: readonly number[], corners: Float64Array, from: number): boolean {
  for (let axis = 0; axis < point.length; axis++) if (!(corners[from + axis]! <= point[axis]!)) return false;
  return true;
}

/**
 * A B-tree in the order of corners, whose nodes know the least of each coordinate below them: an interval tree, for any
 * number of intervals. A search enters only the nodes that its point reaches.
 */
export class RangeTree<Entry extends Cornered> {
  /** The least of each coordinate below it. */
  corner: number[] = [];
  first: Entry | undefined;
  /** Its parts' corners side by side in memory, which a search reads several times as fast. */
  private corners: Float64Array | undefined;

  /** The parts are all entries, or all trees. */
  constructor(private parts: (Entry | RangeTree<Entry>)[] = []) {
    this.summarise();
  }

  get isEmpty(): boolean {
    return this.parts.length === 0;
  }

  add(entry: Entry): void {
    this.insert(entry);
    if (this.parts.length > MOST_PARTS) this.parts = this.halves();
  }

  /** Nodes are dropped once they are empty, and never merged. */
  remove(entry: Entry): void {
    const index = this.indexOf(entry);
    const part = this.parts[index];
    if (part instanceof RangeTree) part.remove(entry);
    if (part === entry || (part instanceof RangeTree && part.isEmpty)) this.parts.splice(index, 1);
    this.summarise();
  }

  search(point: readonly number[], visit: (entry: Entry) => void): void {
    const corners = (this.corners ??= this.cornersOfParts());
    for (let index = 0; index < this.parts.length; index++) {
      if (!reaches(point, corners, index * point.length)) continue;
      const part = this.parts[index]!;
      if (part instanceof RangeTree) part.search(point, visit);
      else visit(part);
    }
  }

  private cornersOfParts(): Float64Array {
    const { length } = this.corner;
    const corners = new Float64Array(this.parts.length * length);
    for (let index = 0; index < corners.length; index++)
      corners[index] = this.parts[Math.floor(index / length)]!.corner[index % length]!;
    return corners;
  }

  private insert(entry: Entry): void {
    this.corners = undefined;
    const index = this.indexOf(entry);
    const nearest = Math.max(index, 0);
    const part = this.parts[nearest];
    if (part instanceof RangeTree) {
      part.insert(entry);
      if (part.parts.length > MOST_PARTS) this.parts.splice(nearest, 1, ...part.halves());
    } else {
      this.parts.splice(index + 1, 0, entry);
    }
    if (index < 0) this.first = entry;
    this.include(entry.corner);
  }

  /** Of the last part that does not begin after it, or -1. */
  private indexOf(entry: Entry): number {
    return this.parts.findLastIndex((part) => compare(part instanceof RangeTree ? part.first! : part, entry) <= 0);
  }

  private halves(): RangeTree<Entry>[] {
    return [new RangeTree(this.parts.slice(0, MOST_PARTS / 2)), new RangeTree(this.parts.slice(MOST_PARTS / 2))];
  }

  private summarise(): void {
    const [head] = this.parts;
    this.corners = undefined;
    this.first = head instanceof RangeTree ? head.first : head;
    this.corner = head ? [...head.corner] : [];
    for (const { corner } of this.parts) this.include(corner);
  }

  private include(corner: readonly number[]): void {
    for (let axis = 0; axis < corner.length; axis++) {
      this.corner[axis] = Math.min(this.corner[axis] ?? Infinity, corner[axis]!);
    }
  }
}
