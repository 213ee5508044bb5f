import { DiskFullError, outlastFullDisk, type Database, type Statement } from '@roomlog/sqlite';
import { Disk } from '../disk.js';

/**
 * Writes the log's file. On a full disk an aggregator's write waits for room, as it would for a broker, so the aggregator keeps
 * its state and its commands. A tool's write fails.
 */
export class Scribe {
  readonly disk = new Disk();
  /** Aborts when the aggregator lets go. */
  patience = AbortSignal.abort();
  #outage: Promise<boolean> | undefined;

  constructor(private readonly database: Database) {}

  async write(statement: Statement): Promise<void> {
    while (this.#outage) await this.#outage.catch(() => {});
    try {
      await this.database.write(statement);
    } catch (error) {
      if (!(error instanceof DiskFullError) || this.patience.aborted) throw error;
      if (this.#outage) return this.write(statement);
      this.disk.isFull = true;
      this.#outage = outlastFullDisk(this.database.file, error, this.patience, () =>
        this.database.write(statement),
      ).finally(() => {
        this.#outage = undefined;
        this.disk.isFull = false;
      });
      if (!(await this.#outage)) throw error;
    }
  }
}
