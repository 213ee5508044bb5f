import { join, resolve } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { OWN_TABLES, type OwnTable } from './own-tables.js';
import { ROWS, type Row } from './rows.js';

export interface Options {
  readonly rows: readonly Row[];
  readonly tables: readonly OwnTable[];
  readonly callers: readonly number[];
  readonly seconds: number;
  readonly rounds: number;
  readonly warmUp: number;
  readonly pool: readonly number[];
  readonly inFlight: number;
  readonly sizes: readonly number[];
  readonly keep?: string;
  readonly nodeFlags: readonly string[];
  readonly schedules?: string;
  readonly year?: string;
  readonly chart?: string;
}

const ROW_NAMES = [...ROWS, ...OWN_TABLES].map(({ name }) => name);

const NO_SCHEDULES = 'The row "schedules" needs --schedules, or ROOMLOG_TEST_DATA.';

export function positive(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

function rowName(name: string): string {
  if (!ROW_NAMES.includes(name)) throw new InvalidArgumentError(`The rows are ${ROW_NAMES.join()}.`);
  return name;
}

function listOf<Item>(parse: (text: string) => Item): (list: string) => Item[] {
  return (list) => [...new Set(list.split(','))].map(parse);
}

export function readOptions(): Options {
  const options = new Command('npm run bench --')
    .description('Measures Roomlog beside the same route on PostgreSQL.')
    .option('--rows <list>', `any of ${ROW_NAMES.join()} (default: all)`, listOf(rowName))
    .option('--callers <list>', 'simultaneous HTTP callers', listOf(positive), [1, 64, 256])
    .option('--seconds <n>', 'length of a measured run', positive, 6)
    .option('--rounds <n>', 'runs of each side, of which the median counts', positive, 3)
    .option(
      '--warm-up <n>',
      'requests before each run; a tenth as many series; for moves, as many bookings too',
      positive,
      20_000,
    )
    .option('--pool <list>', "the peer's pool sizes to try; one size skips the sweep", listOf(positive), [4, 8, 16, 32])
    .option('--in-flight <n>', 'commands that the Kafka producers keep in flight', positive, 2000)
    .option('--sizes <list>', 'bookings for --rows growth', listOf(positive), [100_000, 1_000_000])
    .option('--keep <folder>', 'where --rows growth leaves its bookings, and takes them from the next time')
    .option(
      '--node-flags <flags>',
      'for the Roomlog process, as in --node-flags=--cpu-prof',
      (text) => text.split(' '),
      [],
    )
    .option('--schedules <folder>', 'real .ics and .csv files to replay (default: schedules in ROOMLOG_TEST_DATA)')
    .option('--year <folder>', 'keeps the bookings that search and analytics read, for later runs', (path) =>
      resolve(path),
    )
    .option('--chart <file>', 'writes the ratios to PostgreSQL as an SVG')
    .parse()
    .opts<Omit<Options, 'rows' | 'tables'> & { rows?: string[] }>();
  const chosen = <Named extends Row | OwnTable>(all: readonly Named[]): Named[] =>
    (options.rows ?? ROW_NAMES).flatMap((name) => all.filter((each) => each.name === name));
  const testData = process.env.ROOMLOG_TEST_DATA;
  const schedules = options.schedules ?? (testData ? join(testData, 'schedules') : undefined);
  if (!schedules && options.rows?.includes('schedules')) throw new Error(NO_SCHEDULES);
  if (!schedules && !options.rows) console.error(`SKIPPED: ${NO_SCHEDULES}`);
  const rows = chosen(ROWS).filter(({ work }) => work !== 'schedules' || schedules);
  return { ...options, schedules, rows, tables: chosen(OWN_TABLES) };
}
