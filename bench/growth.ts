import { mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { missingTools } from '../test/kafka/jars.js';
import { grow, type Grown } from './growth/grown.js';
import { idleOnKafka, idlePercents, untilQuiet } from './growth/idle.js';
import { timeReads } from './growth/reads.js';
import { alternate, bookAndCrash, timeStart, timeStarts, withDesks } from './growth/runs.js';
import { verdict } from './history.js';
import { furnish, lengthen, type Growth } from './history/long-log.js';
import { median } from './median.js';
import { scratchFolder } from './scratch-folder.js';
import type { Rig } from './sides.js';
import { markdown, whole } from './table.js';
import { inTurn } from './timing.js';

const FIFTH = 0.2;
/** The rooms' coming year has no place for ten million. */
const MOST_AHEAD = 5_000_000;

function row(title: string, values: readonly number[], digits: number, target: string, isMet: boolean): string[] {
  const shown = (value: number): string =>
    Number.isNaN(value) ? '' : digits > 0 ? value.toFixed(digits) : whole(value);
  return [title, ...values.map(shown), verdict(target, isMet)];
}

const under = (title: string, values: readonly number[], digits: number, limit: number): string[] =>
  row(title, values, digits, `under ${whole(limit)}`, !values.some((value) => value >= limit));

async function memoryRows(grown: readonly Grown[], scratch: string, signal: AbortSignal): Promise<string[][]> {
  console.error('Weighing bookings that are still to come');
  const start = await furnish(join(scratch, 'rooms'));
  const weigh = (growth: Growth): Promise<number[]> =>
    inTurn(grown, async ({ bookings }) => {
      if (bookings > MOST_AHEAD) return NaN;
      return (await lengthen(start, join(scratch, growth + bookings), [bookings, growth], signal)).bytes / bookings;
    });
  // All have as many bookings ahead, so what a longer history adds is past.
  const [least] = grown as [Grown];
  const past = grown.map(({ bytes, bookings }) => (bytes - least.bytes) / (bookings - least.bookings));
  return [
    under("Aggregator's bytes for a booking to come", await weigh('bookings'), 0, 300),
    under("Aggregator's bytes for a hold", await weigh('holds'), 0, 300),
    under("Aggregator's bytes for each further past booking", past, 1, 32),
    ["Aggregator's MB for all of the history", ...grown.map(({ bytes }) => (bytes / 1e6).toFixed(1)), ''],
  ];
}

function readAndIdleRows(grown: readonly Grown[], signal: AbortSignal): Promise<string[][]> {
  const folders = grown.map(({ folder }) => folder);
  return withDesks(folders, async (desks) => {
    console.error('Reading, and then idling');
    const pids = desks.map(({ pid }) => pid);
    await inTurn(pids, (pid) => untilQuiet(pid, signal));
    const reads = await timeReads(desks.map((desk, place) => ({ desk, years: grown[place] as Grown })));
    return [
      ...reads.map(([title, times]) =>
        row(`${title}, ms`, times, 2, 'within a fifth', Math.max(...times) <= (1 + FIFTH) * (times[0] ?? 0)),
      ),
      under('Idle, % of a core', await idlePercents(pids, signal), 2, 1),
    ];
  });
}

export async function growthTable(rig: Rig): Promise<string> {
  const { options, signal } = rig;
  await using scratch = await scratchFolder();
  const parent = resolve(options.keep ?? scratch.path);
  await mkdir(parent, { recursive: true });
  const sizes = options.sizes.toSorted((a, b) => a - b);
  const grown = await inTurn(sizes, (size) => grow(parent, size, signal));
  const rows = [...(await memoryRows(grown, scratch.path, signal)), ...(await readAndIdleRows(grown, signal))];

  console.error('Restarting, and then booking');
  const nothing = join(scratch.path, 'empty');
  await timeStart(nothing);
  const [empty = 0, ...restarts] = await timeStarts([nothing, ...grown.map(({ folder }) => folder)], options.rounds);
  const runs = await alternate(grown, options.rounds, (each) => bookAndCrash(rig, each));
  const rates = runs.map((each) => median(each.map(({ decisionsPerSecond }) => decisionsPerSecond)));
  const recoveries = runs.map((each) => median(each.map(({ recovery }) => recovery)));
  rows.push(
    row(
      'Decisions a second over HTTP',
      rates,
      0,
      'within a fifth',
      Math.min(...rates) >= (1 - FIFTH) * (rates[0] ?? 0),
    ),
    under('A restart, ms', restarts, 0, 2 * empty),
    under('A start after kill -9 under that load, ms', recoveries, 0, 2 * empty),
  );

  const [site, aggregator, relay] = missingTools() ? [] : await idleOnKafka(await rig.broker(), signal);
  return [
    markdown(['work', ...sizes.map((size) => `${whole(size)} bookings`), 'target'], new Set(['work', 'target']), rows),
    '',
    `On the embedded log, where an empty start takes ${whole(empty)} ms.`,
    site === undefined
      ? `Idling on Kafka was not measured, as that needs ${missingTools()}.`
      : `Idle on Kafka, a site uses ${site.toFixed(2)}% of a core, an aggregator ${aggregator?.toFixed(2)}% and a relay ${relay?.toFixed(2)}%.`,
  ].join('\n');
}
