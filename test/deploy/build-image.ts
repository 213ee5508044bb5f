import { cpSync, mkdirSync, statSync, symlinkSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, join, relative } from 'node:path';
import dockerignore from '@balena/dockerignore';
import { STEPS } from './dockerfile.js';
import { ROOT, run, type Variables } from './tools.js';

const SQLITE = 'node_modules/sqlite3/build/Release/node_sqlite3.node';

/** These two steps take minutes, and the checkout has taken them already, from the same lock file. */
const BORROWED: Record<string, (workdir: string) => void> = {
  'npm ci --ignore-scripts': (workdir) => symlinkSync(join(ROOT, 'node_modules'), join(workdir, 'node_modules')),
  'npm rebuild sqlite3': (workdir) => cpSync(join(ROOT, SQLITE), join(workdir, SQLITE)),
};

/** The rules of .dockerignore. */
export async function isIgnored(): Promise<(path: string) => boolean> {
  const rules = dockerignore.default().add(await readFile(join(ROOT, '.dockerignore'), 'utf8'));
  return (path) => path !== '' && rules.ignores(path);
}

/** Takes the Dockerfile's steps, with a folder for the root of each stage. Gives that of the last. */
export async function buildImage(folder: string): Promise<string> {
  const ignores = await isIgnored();
  let [root, workdir] = ['', ''];
  for (const { keyword, flags, words } of STEPS) {
    if (keyword === 'FROM') {
      root = join(folder, words[2] ?? 'image');
      mkdirSync(join(root, 'usr/local/bin'), { recursive: true });
    }
    if (keyword === 'WORKDIR') mkdirSync((workdir = join(root, ...words)), { recursive: true });
    if (keyword === 'RUN') await runStep(words.join(' '), root, workdir);
    if (keyword !== 'COPY') continue;
    for (const name of words.slice(0, -1)) {
      const source = join(flags.from ? join(folder, flags.from) : ROOT, name);
      const target = join(workdir, words.at(-1) ?? '', statSync(source).isFile() ? basename(source) : '');
      const filter = (path: string): boolean => flags.from !== undefined || !ignores(relative(ROOT, path));
      cpSync(source, target, { recursive: true, verbatimSymlinks: true, filter });
    }
  }
  return root;
}

async function runStep(step: string, root: string, workdir: string): Promise<void> {
  const borrow = BORROWED[step];
  if (borrow) return borrow(workdir);
  const script = step
    .replaceAll(' /', ` ${root}/`)
    // Only root may give a folder away.
    .replace(/-o \d+ -g \d+/, `-o ${process.getuid?.()} -g ${process.getgid?.()}`);
  // npm's own settings are kept, but not those that it and the test runner add for their children.
  const kept = Object.entries(process.env).filter(
    ([name]) => !/^(NODE_ENV|PATH|ROOMLOG_.*|npm_(config_local_prefix|package_.*))$/.test(name),
  );
  const quick = { npm_config_prefer_offline: 'true', npm_config_audit: 'false' };
  const path = process.env.PATH?.replaceAll(/[^:]*node_modules\/\.bin:/g, '') ?? '';
  await run(['sh', '-c', script], { ...(Object.fromEntries(kept) as Variables), ...quick, PATH: path }, workdir);
}
