import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { TIED_TO_PARENT } from '../kafka/broker.js';
import { scratchFolder } from '../system/scratch-folder.js';
import { PATH, ROOT, run, type Variables } from './tools.js';

/**
 * Stands in for a container or a machine. It has a loopback address and a folder of its own, which take the place of
 * the addresses and the paths in whatever it is given to run. Ports stay as they are.
 */
export class Host {
  readonly address = `127.${randomInt(1, 255)}.${randomInt(256)}.${randomInt(1, 255)}`;
  output = '';
  #end: ((signal: NodeJS.Signals) => Promise<number | null>) | undefined;
  #hasEnded = false;

  /**
   * @param neighbours by the names that reach them
   * @param root holds the `roomlog` command, in `usr/local/bin`
   */
  constructor(
    private readonly variables: Variables,
    private readonly neighbours: ReadonlyMap<string, Host> = new Map(),
    readonly root = withCheckoutInstalled(),
  ) {}

  localise(text: string): string {
    return text
      .replaceAll(/\b(0\.0\.0\.0|127\.0\.0\.1)\b/g, this.address)
      .replaceAll(/\b[\w-]+(?=:\d)/g, (name) => this.neighbours.get(name)?.address ?? name)
      .replace(/^(?=\/(var|etc|data)\b)/, this.root)
      .replace(/^uniquelocal$/, 'loopback');
  }

  run(command: readonly string[]): ReturnType<typeof run> {
    return run(
      command.map((word) => this.localise(word)),
      this.#environment,
      this.root,
    );
  }

  start(command: readonly string[], folder = '/var'): void {
    const cwd = this.localise(folder);
    mkdirSync(cwd, { recursive: true });
    const words = command.map((word) => this.localise(word));
    const child = spawn('sh', ['-c', TIED_TO_PARENT, 'sh', ...words], { cwd, env: this.#environment });
    child.stdin.on('error', () => {});
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding('utf8').on('data', (text: string) => (this.output += text));
    const ended = once(child, 'exit').then(() => (this.#hasEnded = true));
    this.#end = async (signal) => {
      child.kill(signal);
      await ended;
      return child.exitCode;
    };
    onTestFinished(async () => {
      await this.#end?.('SIGKILL');
    });
  }

  /** Waits until a check succeeds, for as long as the process lives. */
  async until(check: () => Promise<unknown>): Promise<void> {
    while (
      !(await check().then(
        () => true,
        () => false,
      ))
    ) {
      if (this.#hasEnded) throw new Error(`it has ended:\n${this.output}`);
      await sleep(250);
    }
  }

  /** Waits until a page answers 200. */
  serves(port: number | string | undefined, path: string): Promise<void> {
    return this.until(async () => {
      const answer = await fetch(`http://${this.address}:${port}${path}`);
      if (!answer.ok) throw new Error(await answer.text());
    });
  }

  /** Gives its exit code. */
  async stop(): Promise<number | null | undefined> {
    return this.#end?.('SIGTERM');
  }

  get #environment(): Variables {
    const variables = Object.entries(this.variables).map(([name, value]) => [name, this.localise(value)]);
    const path = [join(this.root, 'usr/local/bin'), PATH].join(delimiter);
    return { ...(Object.fromEntries(variables) as Variables), HOME: this.root, PATH: path };
  }
}

function withCheckoutInstalled(): string {
  const root = scratchFolder();
  mkdirSync(join(root, 'usr/local/bin'), { recursive: true });
  const main = join(ROOT, 'dist/apps/cli/main.js');
  // As npm does when it links a command.
  chmodSync(main, 0o755);
  symlinkSync(main, join(root, 'usr/local/bin/roomlog'));
  return root;
}
