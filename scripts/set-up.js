// Installs and builds whatever is out of date. It runs before anything is installed, so it is plain JavaScript.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const SETTINGS = ['package-lock.json', 'nest-cli.json', 'rspack.config.js', 'scripts/licences.js', 'tsconfig.json'];
const SOURCES = ['apps', 'libs', ...SETTINGS];

// What `npm install --global` or `npm pack --dry-run` was asked for is not meant for the npm that this starts.
const { npm_config_global: global, npm_config_dry_run: _, ...env } = process.env;

function filesIn(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .toSorted()
    .flatMap((name) => filesIn(join(path, name)));
}

function ifChanged(paths, stamp, update) {
  const hash = createHash('sha256');
  for (const file of paths.flatMap(filesIn)) hash.update(file).update(readFileSync(file));
  const digest = hash.digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  update();
  writeFileSync(stamp, digest);
}

function run(notice, command) {
  console.error(notice);
  // Its output goes to standard error, which leaves standard output to the command that follows.
  const { status } = spawnSync(command, { env, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

function install() {
  const notice = 'Installing dependencies. Where sqlite3 has to be compiled, this takes about two minutes.';
  run(notice, `${existsSync('node_modules') ? 'npm install --no-save' : 'npm ci'} --include=dev`);
}

function build() {
  // Or the files of an earlier build would be packed.
  rmSync('dist/apps/cli', { recursive: true, force: true });
  run('Building.', 'npm run --silent build');
}

// npm would link the command to a clone that it then deletes, and report success.
if (global && env._PACOTE_NO_PREPARE_ && !env.npm_config_install_links) {
  console.error('roomlog: add --install-links to install it globally from a git URL');
  process.exit(1);
}

// npm runs `prepare` after each install, this script's own too. An install without the tools wants no build.
const isAfterInstall = env.npm_lifecycle_event === 'prepare' && existsSync('node_modules');
if (!isAfterInstall) ifChanged(['package-lock.json'], 'node_modules/.installed', install);
if (existsSync('node_modules/@nestjs/cli')) ifChanged(SOURCES, 'dist/.built', build);
