import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

const PATIENCE_MILLISECONDS = 60_000;

export interface ServiceOptions extends SpawnOptions {
  /** Asked again and again until it gives true. A rejection means "not yet". */
  readonly isReady: () => Promise<boolean>;
  /** How long it may take to start, in milliseconds. */
  readonly patience?: number;
  readonly stopSignal?: NodeJS.Signals;
}

export interface Service extends AsyncDisposable {
  readonly pid: number;
}

/** Starts a server process and waits until it is ready. Disposing of it waits until it has gone. */
export async function startService(file: string, args: string[], options: ServiceOptions): Promise<Service> {
  const child = spawn(file, args, { cwd: ROOT, ...options, stdio: ['ignore', 'ignore', 'inherit'] });
  await once(child, 'spawn');
  const exited = once(child, 'exit');

  async function stop(): Promise<void> {
    child.kill(options.stopSignal);
    const lastResort = setTimeout(() => child.kill('SIGKILL'), PATIENCE_MILLISECONDS);
    await exited;
    clearTimeout(lastResort);
  }

  const deadline = Date.now() + (options.patience ?? PATIENCE_MILLISECONDS);
  while (!(await options.isReady().catch(() => false))) {
    if (child.exitCode !== null || child.signalCode !== null || Date.now() > deadline) {
      await stop();
      throw new Error(`this did not start: ${file} ${args.join(' ')}`);
    }
    await sleep(50);
  }
  return { pid: child.pid as number, [Symbol.asyncDispose]: stop };
}
