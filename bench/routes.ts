import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { median } from './median.js';
import { env } from './roomlog-server.js';
import type { Timing, Timings } from './routes/timings.js';
import { scratchFolder } from './scratch-folder.js';
import { ROOT } from './service.js';
import type { Rig } from './sides.js';
import { markdown, whole } from './table.js';

const SLOWEST = 20;

/** The requests are those of the test of roles, whose scene needs Vitest around it. */
async function measure({ broker, signal }: Rig): Promise<Timings> {
  await using folder = await scratchFolder();
  const file = join(folder.path, 'timings.json');
  const args = ['node_modules/vitest/vitest.mjs', 'run', '--root', '.', '--config', 'bench/routes/vitest.config.ts'];
  const variables = { ...env, ROOMLOG_TEST_BROKERS: await broker(), ROOMLOG_TEST_TIMINGS: file };
  await promisify(execFile)(process.execPath, args, { cwd: ROOT, env: variables, signal });
  return JSON.parse(await readFile(file, 'utf8')) as Timings;
}

const timeOf = ({ first, again }: Timing): number => again ?? first;

export async function routesTable(rig: Rig): Promise<string> {
  console.error('Timing each route and each command');
  const { bookings, routes, refused, commands } = await measure(rig);
  const slowest = routes.toSorted((a, b) => timeOf(b) - timeOf(a)).slice(0, SLOWEST);
  return [
    markdown(
      ['request', 'first, ms', 'again, ms'],
      new Set(['request']),
      slowest.map((timing) => [timing.name, whole(timing.first), whole(timeOf(timing))]),
    ),
    '',
    `The slowest of ${routes.length} requests, on the sample chain and ${whole(bookings)} more bookings at one hotel.`,
    `Their median is ${median(routes.map(timeOf)).toFixed(1)} ms. "Again" is the quicker of two more.`,
    `Timed only as they refused: ${refused.join('; ') || 'none'}.`,
    '',
    markdown(
      ['command', 'ms'],
      new Set(['command']),
      commands.map(({ name, first }) => [name, whole(first)]),
    ),
  ].join('\n');
}
