import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { TIED_TO_PARENT } from '../../kafka/broker.js';
import type { Life } from './member.js';

const PACKAGES = fileURLToPath(new URL('../../../node_modules', import.meta.url));
const READY = /Roomlog(?:'s aggregator)? is ready/;
const START_LIMIT_MS = 120_000;

interface Run extends Life {
  readonly exited: Promise<number | null>;
  output(): string;
}

/** A private copy of the built command, which a build cannot change under a run. */
export class Command {
  readonly #main: string;

  constructor(
    dist: string,
    private readonly folder: string,
    private readonly variables: Readonly<Record<string, string>>,
  ) {
    if (!existsSync(join(dist, 'apps/cli/main.js'))) throw new Error(`${dist} holds no build: run npm run build`);
    const copy = join(folder, 'build');
    cpSync(join(dist, 'apps'), join(copy, 'apps'), { recursive: true });
    symlinkSync(PACKAGES, join(copy, 'node_modules'));
    writeFileSync(join(copy, 'package.json'), '{ "type": "module" }\n');
    this.#main = join(copy, 'apps/cli/main.js');
  }

  /** Resolves once the service is ready. */
  serve(name: string, args: readonly string[]): Promise<Life> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => process.kill(run.pid, 'SIGKILL'), START_LIMIT_MS);
      const run = this.#run(name, args, () => {
        if (!READY.test(run.output())) return;
        clearTimeout(timer);
        resolve(run);
      });
      void run.exited.then(() => {
        clearTimeout(timer);
        reject(new Error(`${name} did not start:\n${run.output()}`));
      });
    });
  }

  async runToEnd(name: string, args: readonly string[]): Promise<{ code: number | null; output: string }> {
    const run = this.#run(name, args);
    return { code: await run.exited, output: run.output() };
  }

  #run(name: string, args: readonly string[], onOutput?: () => void): Run {
    const inherited = Object.entries(process.env).filter(([variable]) => !variable.startsWith('ROOMLOG_'));
    const env = { ...Object.fromEntries(inherited), ...this.variables, NO_COLOR: '1' };
    // In a session of its own, Linux gives it its own share of the processor, so one that starts does not starve the rest.
    const options = { env, detached: true };
    const child = spawn('sh', ['-c', TIED_TO_PARENT, 'sh', process.execPath, this.#main, ...args], options);
    child.stdin.on('error', () => {});
    let output = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => {
        output += text;
        appendFileSync(join(this.folder, `${name}.log`), text);
        onOutput?.();
      });
    }
    const exited = once(child, 'close').then(() => child.exitCode);
    return { pid: child.pid as number, exited, output: () => output };
  }
}
