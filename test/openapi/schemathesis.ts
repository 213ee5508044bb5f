import { execFile, spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const run = promisify(execFile);

const CACHE = here('../../.cache/schemathesis');
const REQUIREMENTS = here('requirements.txt');
// Named after the list, so a new version is never mixed with an old one.
const VENV = join(CACHE, `venv-${createHash('sha256').update(readFileSync(REQUIREMENTS)).digest('hex').slice(0, 12)}`);

/** What must be installed before Schemathesis can be, or undefined if nothing. */
export function missingPython(): string | undefined {
  const check = 'import ensurepip, sys; assert sys.version_info >= (3, 11)';
  if (spawnSync('python3', ['-c', check]).status === 0) return undefined;
  return 'Python 3.11 or later, with venv (apt install python3-venv, or brew install python)';
}

/** The folder gets its name only when it is whole, so an interrupted or concurrent install does no harm. */
export async function install(): Promise<void> {
  if (existsSync(join(VENV, 'bin/python'))) return;
  console.error('Installing Schemathesis with pip (once)');
  await mkdir(CACHE, { recursive: true });
  const partial = await mkdtemp(join(CACHE, 'partial-'));
  try {
    await run('python3', ['-m', 'venv', partial]);
    const pip = ['-m', 'pip', 'install', '--quiet', '--no-compile', '--requirement', REQUIREMENTS];
    await run(join(partial, 'bin/python'), pip);
    await rename(partial, VENV);
  } catch (error) {
    if (!existsSync(VENV)) throw new Error('pip could not install Schemathesis', { cause: error });
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
}

/** Runs it in a folder that has the `scene.json` for its hooks, and that takes whatever it writes. */
export async function schemathesis(folder: string, args: string[], signal: AbortSignal) {
  const program = ['-c', 'from schemathesis.cli import schemathesis; schemathesis()'];
  const child = spawn(
    join(VENV, 'bin/python'),
    [...program, '--config-file', here('schemathesis.toml'), '--no-color', 'run', ...args],
    {
      cwd: folder,
      // No proxy is passed on, so requests go straight to loopback.
      env: { SCHEMATHESIS_HOOKS: here('hooks.py'), PYTHONHASHSEED: '0', PYTHONDONTWRITEBYTECODE: '1', PYTHONUTF8: '1' },
      stdio: ['ignore', 'pipe', 'pipe'],
      signal,
      killSignal: 'SIGKILL',
    },
  );
  const [[status], ...output] = await Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
  return { status: status as number | null, report: output.join('') };
}
