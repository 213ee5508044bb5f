const ID = /^([\w-]+)((?:\.\d{1,12})+)(?::(\d{1,4}\.\d{1,6}(?:,\d{1,4}\.\d{1,6})*))?$/;

/**
 * How much of the log a stream has told, which its events' ids spell out: `LOG.7.3.9:2.0` is decision 7 of partition 0,
 * 3 of partition 1, and decision 9 of partition 2 up to its event 0. It means the same at every site and relay.
 *
 * Sites fold partitions in different orders, so a relay that changes sites can leave a decision partly told in several
 * partitions at once. Their marks then follow with commas between.
 */
export class Cursor {
  /**
   * @param numbers the last decision of each partition
   * @param marks by partition, the last event of a decision that may have more. An event's own mark is the first.
   */
  constructor(
    readonly logId: string,
    readonly numbers: readonly number[],
    readonly marks: ReadonlyMap<number, number> = new Map(),
  ) {}

  static parse(id: string): Cursor | undefined {
    const [, logId, position, marked] = ID.exec(id) ?? [];
    if (!logId || !position) return undefined;
    const numbers = position.slice(1).split('.').map(Number);
    const marks = new Map(marked?.split(',').map((mark) => mark.split('.').map(Number) as [number, number]));
    return [...marks.keys()].every((partition) => partition < numbers.length)
      ? new Cursor(logId, numbers, marks)
      : undefined;
  }

  /** With its marked decisions taken as told. */
  get whole(): Cursor {
    return new Cursor(this.logId, this.numbers);
  }

  /** Whether it has told the event that this is the id of. */
  hasTold(event: Cursor): boolean {
    const [partition = 0] = event.marks.keys();
    return this.#leadOver(event, partition) >= 0;
  }

  includes(other: Cursor): boolean {
    return this.numbers.every((_, partition) => this.#leadOver(other, partition) >= 0);
  }

  /** How many of the other's decisions it has not begun. */
  lagBehind({ numbers }: Cursor): number {
    return this.numbers.reduce((lag, number, partition) => lag + Math.max(0, (numbers[partition] ?? 0) - number), 0);
  }

  /** What either has told. */
  union(other: Cursor): Cursor {
    return this.includes(other) ? this : this.#choose(other, 1);
  }

  /** What both have told. */
  intersection(other: Cursor): Cursor {
    return this.#choose(other, -1);
  }

  toString(): string {
    const position = `${this.logId}.${this.numbers.join('.')}`;
    return this.marks.size === 0 ? position : `${position}:${Array.from(this.marks, (mark) => mark.join('.')).join()}`;
  }

  #choose(other: Cursor, direction: 1 | -1): Cursor {
    const chosen = (partition: number): Cursor => (this.#leadOver(other, partition) * direction >= 0 ? this : other);
    const marks = new Map<number, number>();
    for (const partition of [...this.marks.keys(), ...other.marks.keys()]) {
      const index = chosen(partition).marks.get(partition);
      if (index !== undefined) marks.set(partition, index);
    }
    const numbers = this.numbers.map((_, partition) => chosen(partition).numbers[partition] ?? 0);
    return new Cursor(this.logId, numbers, marks);
  }

  #leadOver(other: Cursor, partition: number): number {
    const indexOf = ({ marks }: Cursor): number => marks.get(partition) ?? Number.MAX_SAFE_INTEGER;
    return (this.numbers[partition] ?? 0) - (other.numbers[partition] ?? 0) || indexOf(this) - indexOf(other);
  }
}
