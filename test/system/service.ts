import { Logger } from '@nestjs/common';
import { RoomlogProcess, type Ending, type Variables } from './roomlog-process.js';

/** One run of a service, from its start to its end. */
export interface Run {
  /** Gives the addresses of its sites. */
  readonly ready: Promise<string[]>;
  output(): string;
  end(signal: 'SIGTERM' | 'SIGKILL'): Promise<Ending | undefined>;
}

/** An aggregator, a site, or the one process that holds them all. It can be stopped and started again. */
export class Service {
  /** Of its sites. They change at each start, and there are none while it is down. */
  urls: string[] = [];
  #run: Run | undefined;
  readonly #runs: Run[] = [];

  constructor(
    readonly dataFolder: string,
    private readonly launch: () => Run,
  ) {}

  get running(): boolean {
    return this.#run !== undefined;
  }

  /** What all its runs have printed or logged. Services in this process share one output. */
  get output(): string {
    return this.#runs.map((run) => run.output()).join('');
  }

  /** Resolves once it is ready. */
  async start(): Promise<void> {
    if (!this.#run) this.#runs.push((this.#run = this.launch()));
    this.urls = await this.#run.ready;
  }

  stop(): Promise<Ending | undefined> {
    return this.#end('SIGTERM');
  }

  /** `kill -9`. In this process it can only be a stop. */
  kill(): Promise<Ending | undefined> {
    return this.#end('SIGKILL');
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  async #end(signal: 'SIGTERM' | 'SIGKILL'): Promise<Ending | undefined> {
    const run = this.#run;
    this.#run = undefined;
    this.urls = [];
    return run?.end(signal);
  }
}

export function runAsProcess(args: string[], variables: Variables): Run {
  const child = new RoomlogProcess(args, variables);
  return { ready: child.ready(), output: () => child.stdout + child.stderr, end: (signal) => child.signal(signal) };
}

let logged = '';
const keep = (message: unknown): void => void (logged += `${String(message)}\n`);

interface Started {
  readonly url?: string;
  open?(): Promise<unknown>;
  close(): Promise<void>;
}

export function runHere(starting: Promise<Started>): Run {
  Logger.overrideLogger({ log: () => {}, warn: keep, error: keep });
  const from = logged.length;
  let to: number | undefined;
  return {
    ready: starting.then(async (started) => {
      await started.open?.();
      return started.url ? [started.url] : [];
    }),
    output: () => logged.slice(from, to),
    async end() {
      await (await starting.catch(() => undefined))?.close();
      to = logged.length;
      return undefined;
    },
  };
}
