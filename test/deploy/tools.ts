import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const DEPLOY = join(ROOT, 'deploy');

/** With the folders that `.ci/run` installs into. */
export const PATH = [
  join(ROOT, '.cache/deploy/conda/bin'),
  join(ROOT, '.cache/deploy/python/bin'),
  process.env.PATH,
].join(delimiter);

/** For `test.skipIf`. */
export function lacks(...tools: string[]): boolean {
  const missing = tools.filter((tool) => !PATH.split(delimiter).some((folder) => existsSync(join(folder, tool))));
  if (missing.length === 0) return false;
  const notice = `A test of deploy/ cannot run. Install ${missing.join(' and ')}, as .ci/run does.`;
  if (process.env.CI === 'true') throw new Error(notice);
  console.warn(`SKIPPED: ${notice}`);
  return true;
}

export type Variables = Record<string, string>;

/** Runs a command with only the given variables. @throws unless it succeeds. */
export function run([program = '', ...args]: readonly string[], variables: Variables = {}, cwd = ROOT) {
  return promisify(execFile)(program, args, { cwd, env: { PATH, ...variables } }).catch(
    (error: Error & { stdout?: string }) => {
      throw new Error(`${error.message}\n${error.stdout}`);
    },
  );
}
