import { setTimeout as sleep } from 'node:timers/promises';
import { LogSetupError, LogUnreachableError, type LogClient } from '@roomlog/log';

const PAUSE = 500;

/** Stands in for a log that cannot be reached yet, and keeps trying to open it. Until then every call fails at once. */
export class LateLog implements LogClient {
  #log: LogClient | undefined;
  #closed = false;

  /** @param lastKnown the number of partitions */
  constructor(private readonly lastKnown: number) {}

  /** @throws {LogSetupError} if the log answers, and cannot be used as it is set up. */
  async connect(open: () => Promise<LogClient>): Promise<void> {
    while (!this.#closed && !this.#log) {
      this.#log = await open().catch((error: unknown) => {
        if (error instanceof LogSetupError && !(error instanceof LogUnreachableError)) throw error;
        return sleep(PAUSE, undefined);
      });
    }
    if (this.#closed) await this.#log?.close();
  }

  get isOpen(): boolean {
    return this.#log !== undefined;
  }

  get partitions(): number {
    return this.#log?.partitions ?? this.lastKnown;
  }

  append: LogClient['append'] = async (...args) => this.#opened.append(...args);
  bounds: LogClient['bounds'] = async (topic) => this.#opened.bounds(topic);
  read: LogClient['read'] = (...args) => this.#opened.read(...args);
  ping = async (): Promise<boolean> => this.#log?.ping?.() ?? false;

  async close(): Promise<void> {
    this.#closed = true;
    await this.#log?.close();
  }

  get #opened(): LogClient {
    if (!this.#log) throw new LogUnreachableError('the log cannot be reached');
    return this.#log;
  }
}
