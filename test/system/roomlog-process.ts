import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { afterEachFile } from './each-file.js';

const MAIN = fileURLToPath(new URL('../../dist/apps/cli/main.js', import.meta.url));

export type Variables = Record<string, string>;

export interface Ending {
  /** Null after a signal that it did not handle. */
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

const running = new Set<ChildProcess>();
// A test that times out never reaches its own clean-up.
afterEachFile(() => running.forEach((child) => child.kill('SIGKILL')));

/** The built `roomlog` command, deaf to the ROOMLOG_* variables of whoever runs the tests. */
export class RoomlogProcess implements AsyncDisposable {
  stdout = '';
  stderr = '';
  readonly ended: Promise<Ending>;
  readonly #child: ChildProcess;

  /**
   * @param through a command that runs it, and becomes it
   * @param command another copy of it, such as an installed one
   */
  constructor(
    args: readonly string[],
    variables: Variables = {},
    through: readonly string[] = [],
    command = [process.execPath, MAIN],
  ) {
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('ROOMLOG_'));
    const env = { ...Object.fromEntries(inherited), ...variables };
    const [program = '', ...words] = [...through, ...command, ...args];
    const child = spawn(program, words, { env, cwd: tmpdir(), stdio: ['ignore', 'pipe', 'pipe'] });
    child.stdout.setEncoding('utf8').on('data', (text: string) => (this.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text: string) => (this.stderr += text));
    running.add(child);
    this.#child = child;
    this.ended = once(child, 'close').then(() => {
      running.delete(child);
      return { code: child.exitCode, stdout: this.stdout, stderr: this.stderr };
    });
  }

  /** Waits for the welcome, and gives the addresses of the sites in it. */
  ready(): Promise<string[]> {
    return new Promise((resolve, reject) => {
      const check = (): void => {
        if (!/aggregator is ready|^ {2}password .*\n/m.test(this.stdout)) return;
        resolve(this.stdout.match(/http:\/\/[\d.]+:\d+$/gm) ?? []);
      };
      this.#child.stdout?.on('data', check);
      check();
      void this.ended.then(({ code, stderr }) => reject(new Error(`roomlog ended with ${code}:\n${stderr}`)));
    });
  }

  signal(signal: NodeJS.Signals): Promise<Ending> {
    this.#child.kill(signal);
    return this.ended;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.signal('SIGKILL');
  }
}

/** Runs the command to its end. */
export function roomlog(args: readonly string[], variables?: Variables): Promise<Ending> {
  return new RoomlogProcess(args, variables).ended;
}
