import { describeError } from '../describe-error.js';

interface Closable {
  close(): Promise<unknown>;
}

/** Longer than a caller waits for a decision. Stopping short loses nothing that was acknowledged. */
const LIMIT = 25_000;

/** Closes what was opened, last first, on SIGTERM, on SIGINT or when starting fails. */
export class Shutdown {
  readonly #open: Closable[] = [];
  #closing: Promise<void> | undefined;

  add<Part extends Closable>(part: Part): Part {
    this.#open.push(part);
    return part;
  }

  async start(open: () => Promise<void>): Promise<void> {
    // A terminal's Ctrl-C reaches this process twice under npm, so a second signal changes nothing.
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => void this.#close().then(() => process.exit()));
    try {
      await open();
    } catch (error) {
      const interrupted = this.#closing !== undefined;
      await this.#close();
      if (!interrupted) throw error;
    }
  }

  /** For what would have refused the start, had it been known then. */
  async fail(error: unknown): Promise<void> {
    console.error(`roomlog: ${describeError(error)}`);
    await this.#close();
    process.exit(1);
  }

  #close(): Promise<void> {
    return (this.#closing ??= this.#closeAll());
  }

  async #closeAll(): Promise<void> {
    setTimeout(() => {
      console.error('roomlog: stopped before everything had drained');
      process.exit(1);
    }, LIMIT);
    for (let part = this.#open.pop(); part; part = this.#open.pop()) await part.close();
  }
}
