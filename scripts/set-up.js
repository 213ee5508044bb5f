// Installs and builds whatever is out of date. It runs before anything is installed, so it is plain JavaScript.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const SOURCES = ['apps', 'libs', 'package-lock.json', 'nest-cli.json', 'rspack.config.js', 'tsconfig.json'];

function filesIn(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .toSorted()
    .flatMap((name) => filesIn(join(path, name)));
}

function runIfChanged(paths, stamp, notice, command) {
  const hash = createHash('sha256');
  for (const file of paths.flatMap(filesIn)) hash.update(file).update(readFileSync(file));
  const digest = hash.digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  console.error(notice);
  // Its output goes to standard error, which leaves standard output to the command that follows.
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
  writeFileSync(stamp, digest);
}

const installing = 'Installing dependencies. Where sqlite3 has to be compiled, this takes about two minutes.';
const install = existsSync('node_modules') ? 'npm install --no-save' : 'npm ci';
runIfChanged(['package-lock.json'], 'node_modules/.installed', installing, `${install} --include=dev`);
runIfChanged(SOURCES, 'dist/.built', 'Building.', 'npm run --silent build');
