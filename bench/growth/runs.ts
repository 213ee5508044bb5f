import { cp } from 'node:fs/promises';
import { openYear } from '../booked-year.js';
import { median } from '../median.js';
import { TARGET_CALLERS } from '../rows.js';
import { scratchFolder } from '../scratch-folder.js';
import type { Rig } from '../sides.js';
import type { Desk } from '../timeline/desk.js';
import { inTurn } from '../timing.js';
import { measureHttp, warmUp } from '../wrk.js';
import type { Grown } from './grown.js';

/** A run's own bookings would make a smaller history much larger, so it gets a copy. */
const BOOKED_IN_PLACE = 1_000_000;

/** Takes the items in turn, round after round, and gives each one's results. */
export async function alternate<Item, Result>(
  items: readonly Item[],
  rounds: number,
  work: (item: Item) => Promise<Result>,
): Promise<Result[][]> {
  const all = await inTurn(Array.from({ length: rounds }), () => inTurn(items, work));
  return items.map((_, place) => all.map((round) => round[place] as Result));
}

export async function timeStart(folder: string): Promise<number> {
  await using desk = await openYear(folder);
  return desk.readyAfter;
}

export async function timeStarts(folders: readonly string[], rounds: number): Promise<number[]> {
  return (await alternate(folders, rounds, timeStart)).map(median);
}

/** Has them all running at once. */
export async function withDesks<Result>(
  [folder, ...others]: readonly string[],
  work: (desks: Desk[]) => Promise<Result>,
): Promise<Result> {
  if (!folder) return work([]);
  await using desk = await openYear(folder);
  return await withDesks(others, (desks) => work([desk, ...desks]));
}

export interface Run {
  readonly decisionsPerSecond: number;
  /** Milliseconds until it is ready again, after `kill -9` at the end of the run. */
  readonly recovery: number;
}

export async function bookAndCrash({ options, signal }: Pick<Rig, 'options' | 'signal'>, grown: Grown): Promise<Run> {
  await using copy = await scratchFolder();
  const folder = grown.bookings < BOOKED_IN_PLACE ? copy.path : grown.folder;
  if (folder === copy.path) await cp(grown.folder, folder, { recursive: true });
  async function book(): Promise<number> {
    await using desk = await openYear(folder);
    const server = { url: desk.site.urls[0], token: desk.token, settle: () => desk.site.synchronise() };
    await warmUp(server, options.warmUp, { work: 'booking' }, signal);
    const pressure = { callers: TARGET_CALLERS, seconds: options.seconds, work: 'booking' } as const;
    const { decisionsPerSecond } = await measureHttp(server, pressure, signal);
    process.kill(desk.pid, 'SIGKILL');
    return decisionsPerSecond;
  }
  return { decisionsPerSecond: await book(), recovery: await timeStart(folder) };
}
