import { execFile } from 'node:child_process';
import { cpSync, lstatSync, mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { scratchFolder } from '../system/scratch-folder.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** As in a shell of its own: without the settings that `npm test` and Vitest hand down, but for the registry's. */
const OUTSIDE = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(ROOMLOG_|VITEST|NODE_ENV$|GIT_|npm_(lifecycle|package|command|config_(local_)?prefix))/.test(name),
  ),
);

export async function run(cwd: string, [program = '', ...args]: string[], variables = {}) {
  const PATH = process.env.PATH?.split(':').filter((folder) => !folder.includes('node_modules'));
  const env = { ...OUTSIDE, PATH: PATH?.join(':'), ...variables };
  const running = promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 24 });
  onTestFinished(() => void running.child.kill());
  return running;
}

/** A folder in which sqlite3's installer finds the binding that this checkout has, and so spends no minutes compiling. */
async function prebuilds(): Promise<string> {
  const manifest = createRequire(import.meta.url).resolve('sqlite3/package.json');
  const { version, binary } = createRequire(import.meta.url)(manifest);
  const folder = scratchFolder();
  const name = `sqlite3-v${version}-napi-v${Math.max(...binary.napi_versions)}-${process.platform}-${process.arch}`;
  await run(dirname(manifest), ['tar', '-czf', join(folder, `${name}.tar.gz`), 'build/Release/node_sqlite3.node']);
  return folder;
}

export async function npmInstall(cwd: string, ...args: string[]) {
  const command = ['npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...args];
  // Swagger's page comes with an install script that counts installs.
  return run(cwd, command, { npm_config_sqlite3_local_prebuilds: await prebuilds(), SCARF_ANALYTICS: 'false' });
}

/** A repository with one commit: the files of this checkout as they are now, committed or not. */
export async function gitUrl(): Promise<string> {
  const folder = scratchFolder();
  const { stdout } = await run(ROOT, ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  const isFile = (name: string) => lstatSync(join(ROOT, name), { throwIfNoEntry: false })?.isFile();
  for (const file of stdout.split('\0').filter(isFile)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    cpSync(join(ROOT, file), join(folder, file));
  }
  const git = ['git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  for (const step of ['init', 'add .', 'commit -q -m All']) await run(folder, [...git, ...step.split(' ')]);
  return `git+file://${folder}`;
}
