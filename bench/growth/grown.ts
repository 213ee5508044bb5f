import { existsSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { DAY, instantNear } from '@roomlog/domain';
import { furnish, makeBy, makeReplica, type Start } from '../history/long-log.js';
import type { Made } from '../history/weigh.js';
import { whole } from '../table.js';
import { TIME_ZONE } from '../workload.js';
import type { Years } from './years.js';

/** A data folder with its log, its replica and its indexes. */
export type Grown = Start & Years & Made;

/** Takes the folder of that size that an earlier run has left, or makes it. */
export async function grow(parent: string, bookings: number, signal: AbortSignal): Promise<Grown> {
  const folder = join(parent, `${bookings}`);
  const note = `${folder}.json`;
  if (existsSync(note)) return { ...(JSON.parse(await readFile(note, 'utf8')) as Grown), folder };

  console.error(`Making ${whole(bookings)} bookings`);
  await rm(folder, { recursive: true, force: true });
  const start = await furnish(folder);
  const years = { bookings, tomorrow: instantNear((Math.floor(Date.now() / DAY) + 2) * DAY, TIME_ZONE) };
  const made = await makeBy('bench/growth/years-process.ts', [start, years], signal);
  console.error(`Making the replica of ${whole(bookings)}. The aggregator has grown by ${whole(made.bytes)} bytes`);
  await makeReplica(start, signal);
  const grown = { ...start, ...years, ...made };
  await writeFile(note, JSON.stringify(grown));
  return grown;
}
