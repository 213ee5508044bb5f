import type { Host } from './network.js';

/** One life of a process. */
export interface Life {
  readonly pid: number;
  readonly exited: Promise<unknown>;
}

/** A broker, an aggregator or a site, which keeps its name, its ports and its data from one life to the next. */
export class Member implements Host {
  /** What it did that nobody had asked of it. */
  readonly mishaps: string[] = [];
  #life: Life | undefined;

  /** @param launch resolves once the process is ready */
  constructor(
    readonly name: string,
    readonly ports: readonly number[],
    private readonly launch: () => Promise<Life>,
  ) {}

  get pid(): number {
    if (!this.#life) throw new Error(`${this.name} is not running`);
    return this.#life.pid;
  }

  /** Does nothing if it is running. */
  async start(): Promise<void> {
    if (this.#life) return;
    const life = (this.#life = await this.launch());
    void life.exited.then(() => {
      if (this.#life !== life) return;
      this.#life = undefined;
      this.mishaps.push(`${this.name} ended by itself`);
    });
  }

  signal(signal: 'SIGSTOP' | 'SIGCONT'): void {
    process.kill(this.pid, signal);
  }

  async end(signal: 'SIGTERM' | 'SIGKILL'): Promise<void> {
    const life = this.#life;
    this.#life = undefined;
    if (!life) return;
    process.kill(life.pid, signal);
    await life.exited;
  }
}
