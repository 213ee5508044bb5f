export interface Statement {
  readonly sql: string;
  readonly parameters: unknown[];
}

/** Rows are turned into JSON this many at a time, so that their objects die young. */
const CHUNK = 128;

/**
 * Gathers rows into one INSERT over `jsonb_each`, which is two to three times as fast as a repository's.
 *
 * One column may hold Buffers of UTF-8 text. They travel as they are, in a second parameter: stored records are full of
 * quotes, which JSON would have to escape and SQLite to unescape.
 */
export class RowBatch<Row> {
  readonly #chunks: string[] = [];
  readonly #blobs: Buffer[] = [];
  #cells: unknown[][] = [];
  #buffers: Buffer[] = [];
  #bytes = 0;
  #bulky: keyof Row | undefined;

  /** @param into the statement up to its SELECT, naming the columns of the properties */
  constructor(
    private readonly into: string,
    private readonly properties: readonly (keyof Row)[],
  ) {}

  add(row: Row): void {
    const cells: unknown[] = [];
    for (const property of this.properties) {
      const value = row[property];
      if (value instanceof Buffer) {
        this.#bulky = property;
        this.#buffers.push(value);
        cells.push([this.#bytes + 1, value.length]);
        this.#bytes += value.length;
      } else {
        cells.push(value);
      }
    }
    if (this.#cells.push(cells) === CHUNK) this.#pack();
  }

  #pack(): void {
    if (this.#cells.length > 0) this.#chunks.push(JSON.stringify(this.#cells).slice(1, -1));
    if (this.#buffers.length > 0) this.#blobs.push(Buffer.concat(this.#buffers));
    this.#cells = [];
    this.#buffers = [];
  }

  statement(): Statement {
    this.#pack();
    const columns = this.properties.map((property, index) =>
      property === this.#bulky
        ? `coalesce(CAST(substr(?2, value ->> '$[${index}][0]', value ->> '$[${index}][1]') AS TEXT), '')`
        : `value ->> ${index}`,
    );
    const parameters: unknown[] = [`[${this.#chunks.join()}]`];
    if (this.#bulky) parameters.push(Buffer.concat(this.#blobs));
    return { sql: `${this.into} SELECT ${columns.join()} FROM jsonb_each(?1)`, parameters };
  }
}
