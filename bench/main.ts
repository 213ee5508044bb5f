import { spawnSync } from 'node:child_process';
import { existsSync, statfsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Broker, startBroker } from '../test/kafka/broker.js';
import { missingTools } from '../test/kafka/jars.js';
import { chart } from './chart.js';
import { type Options, readOptions } from './options.js';
import { BATCH } from './peer-batches.js';
import { buildPeer } from './peer-server.js';
import { findPostgres, INSTALL_POSTGRES, Postgres } from './postgres.js';
import { ROOMLOG } from './roomlog-server.js';
import { compare } from './rounds.js';
import { listSittings } from './schedules.js';
import { scratchFolder } from './scratch-folder.js';
import { ROOT } from './service.js';
import { type SharedYear, sharedYear } from './shared-year.js';
import { type Rig, warmBroker } from './sides.js';
import { notesOnNotifying, table } from './table.js';

const TMPFS = 0x01021994;

function obstacles({ rows }: Options): string[] {
  const forKafka = rows.some(({ roomlog }) => roomlog !== 'embedded' && roomlog !== 'year') && missingTools();
  return [
    !existsSync(join(ROOT, ROOMLOG)) && 'Roomlog is not built: run `npx nest build`',
    !findPostgres() && INSTALL_POSTGRES,
    spawnSync('wrk', ['--version']).error && 'wrk is missing: install it (on Debian, `apt install wrk`)',
    forKafka && `Kafka needs ${forKafka}; only the rows of the embedded log run without it`,
    statfsSync(tmpdir()).type === TMPFS &&
      `${tmpdir()} is in memory, where nothing is durable: set TMPDIR to a folder on a disk, such as /var/tmp`,
  ].filter((obstacle) => typeof obstacle === 'string');
}

async function printComparisons(rig: Rig): Promise<void> {
  const { options } = rig;
  const comparisons = await compare(rig);
  console.log(`\n${table(comparisons)}\n`);
  console.log(`Medians of ${options.rounds} × ${options.seconds} s, each after ${options.warmUp} requests to warm up.`);
  if (options.rows.some(({ work }) => work === 'series')) console.log('A whole series counts as one booking.');
  if (options.rows.some(({ work }) => work === 'move')) console.log('A move counts as one booking.');
  if (options.rows.some(({ work }) => work === 'search' || work === 'mix'))
    console.log('A read counts as one decision.');
  for (const note of notesOnNotifying(comparisons)) console.log(note);
  if (options.rows.some(({ roomlog }) => roomlog === 'producers')) {
    console.log(
      `The producers keep ${options.inFlight} commands in flight; their peer as many rows, in batches of ${BATCH}.`,
    );
  }
  if (comparisons.some(({ roomlog, peer }) => [...roomlog, ...peer].some(({ others }) => Object.keys(others).length))) {
    console.log('Some requests ended in neither a booking nor a clash. They are not counted: see the runs above.');
  }
  if (options.chart) await writeFile(options.chart, chart(comparisons));
}

async function bench(options: Options, signal: AbortSignal): Promise<void> {
  const missing = obstacles(options);
  if (missing.length > 0) throw new Error(missing.join('\n'));
  await buildPeer();
  await using folder = await scratchFolder();
  const postgres = await Postgres.create(folder.path);

  let running: Broker | undefined;
  await using _broker = { [Symbol.asyncDispose]: async (): Promise<void> => running?.stop() };
  async function broker(): Promise<string> {
    if (running) return running.address;
    running = await startBroker({ quickCleaner: false, tuned: true });
    await warmBroker(running.address, signal);
    return running.address;
  }

  const year = (bookings: number): Promise<SharedYear> => sharedYear(options.year ?? folder.path, bookings, signal);
  const sittings = join(folder.path, 'sittings.txt');
  if (options.schedules && options.rows.some(({ work }) => work === 'schedules'))
    await listSittings(options.schedules, sittings);

  const rig = { options, postgres, broker, year, sittings, signal };
  if (options.rows.length > 0) await printComparisons(rig);
  for (const { measure } of options.tables) console.log(`\n${await measure(rig)}\n`);
  console.log(`${availableParallelism()} cores (${cpus()[0]?.model}), shared with the load; Node ${process.version}.`);
}

const interruption = new AbortController();
for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => interruption.abort());

try {
  await bench(readOptions(), interruption.signal);
} catch (error) {
  console.error(interruption.signal.aborted ? 'Interrupted.' : error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
