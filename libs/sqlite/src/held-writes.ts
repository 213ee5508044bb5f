import type { DataSource } from 'typeorm';
import type { Statement } from './row-batch.js';

const MOST_BYTES = 64 * 1024 * 1024;

const sizeOf = ({ sql, parameters }: Statement): number =>
  parameters.reduce<number>(
    (bytes, value) => bytes + (typeof value === 'string' || value instanceof Buffer ? value.length : 8),
    sql.length,
  );

/**
 * Writes that a full disk has refused. They lie in an open transaction, which needs only memory, and which reads on the same
 * connection see. Its methods are called one at a time.
 */
export class HeldWrites {
  readonly #statements: Statement[] = [];
  #bytes = 0;
  #isOpen = false;

  constructor(
    private readonly writer: DataSource,
    /** What the disk said. */
    private readonly refusal: Error,
  ) {}

  async add(statements: readonly Statement[]): Promise<void> {
    const bytes = statements.reduce((sum, statement) => sum + sizeOf(statement), this.#bytes);
    if (bytes > MOST_BYTES) throw this.refusal;
    await this.open();
    await this.#run(statements);
    this.#statements.push(...statements);
    this.#bytes = bytes;
  }

  /** A failure ends the transaction, so all is done again. */
  async open(): Promise<void> {
    if (this.#isOpen) return;
    await this.writer.query('PRAGMA cache_spill = OFF');
    await this.#run([{ sql: 'BEGIN IMMEDIATE', parameters: [] }, ...this.#statements]);
    this.#isOpen = true;
  }

  async commit(): Promise<void> {
    await this.open();
    await this.#run([{ sql: 'COMMIT', parameters: [] }]);
    await this.writer.query('PRAGMA cache_spill = ON');
  }

  async #run(statements: readonly Statement[]): Promise<void> {
    try {
      for (const { sql, parameters } of statements) await this.writer.query(sql, parameters);
    } catch (error) {
      this.#isOpen = false;
      await this.writer.query('ROLLBACK').catch(() => {});
      throw error;
    }
  }
}
