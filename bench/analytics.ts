import { cp, readdir, rm } from 'node:fs/promises';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Analytics, Page, RoomFigures } from '@roomlog/contracts';
import type { Client } from 'pg';
import type { SiteClient } from '../apps/cli/src/load/site-client.js';
import { booker, PER_SECOND, waitsOf, type Waits } from './analytics/hold-up.js';
import { BY_ROOM, minutesOf, tune, WITH_HEAT_MAP } from './analytics/peer-queries.js';
import { openYear } from './booked-year.js';
import { median } from './median.js';
import { scratchFolder } from './scratch-folder.js';
import type { Rig } from './sides.js';
import { markdown, whole } from './table.js';
import { inTurn, percentile, timed } from './timing.js';
import { MEASURED_YEAR, ROOMS } from './workload.js';

const SIZES = [10_000, 1_000_000];
/** Of the peer's time. */
const TARGET = 0.5;
const RUNS_IN_A_ROUND = 3;
const NEW_BOOKINGS = 1000;

const PERIOD = `from=${MEASURED_YEAR}-01-01T00:00&to=${MEASURED_YEAR + 1}-01-01T00:00`;
const analyse = (site: SiteClient): Promise<unknown> => site.call('GET', `/analytics?${PERIOD}`);
const listRooms = (site: SiteClient): Promise<unknown> =>
  site.call('GET', `/analytics/utilisation?${PERIOD}&limit=${ROOMS.length}`);

/** A column of the table: each cell, by the title of its row. */
type Column = Record<string, string>;

const shown = (time: number): string => (time < 100 ? time.toFixed(1) : whole(time));

async function checkMinutes(site: SiteClient, peer: Client): Promise<void> {
  const { rooms, hours } = (await analyse(site)) as Analytics;
  const { items } = (await listRooms(site)) as Page<RoomFigures>;
  const byRoom = (lines: readonly RoomFigures[]): [string, number][] =>
    lines.map((line) => [line.roomId, line.bookedMinutes]);
  const byHour = hours.map(({ weekday, hour, bookedMinutes }) => [`${weekday} ${hour}`, bookedMinutes] as const);
  for (const [own, query] of [
    [byRoom(items), BY_ROOM],
    [[...byRoom(rooms), ...byHour], WITH_HEAT_MAP],
  ] as const) {
    const booked = new Map(own.filter(([, minutes]) => minutes !== 0));
    if (booked.size === 0 || !isDeepStrictEqual(booked, await minutesOf(peer, query)))
      throw new Error('Roomlog and the peer give different minutes');
  }
}

async function race(site: SiteClient, peer: Client, runs: number): Promise<Column> {
  const asks = [
    () => analyse(site),
    () => minutesOf(peer, BY_ROOM),
    () => listRooms(site),
    () => minutesOf(peer, WITH_HEAT_MAP),
  ];
  // The first few warm both up.
  const times = (await inTurn(Array.from({ length: RUNS_IN_A_ROUND + runs }), () => inTurn(asks, timed))).slice(-runs);
  const [all = 0, least = 0, rooms = 0, heatMap = 0] = asks.map((_, ask) =>
    median(times.map((run) => run[ask] ?? NaN)),
  );
  const share = Math.max(all, rooms) / least;
  return {
    'GET /analytics': shown(all),
    'GET /analytics/utilisation': shown(rooms),
    'Peer: minutes by room': shown(least),
    'Peer: with the heat map': shown(heatMap),
    [`Roomlog's slower / peer's quicker, target ${TARGET}`]: `${share.toFixed(2)}, ${share <= TARGET ? 'met' : 'MISSED'}`,
  };
}

async function amidBookings(site: SiteClient, booked: number, { options, signal }: Rig): Promise<Column> {
  const book = booker(site, booked);
  const rounds = await inTurn(Array.from({ length: options.rounds }), async () => {
    signal.throwIfAborted();
    await Promise.all(Array.from({ length: NEW_BOOKINGS }, book));
    const first = await timed(() => analyse(site));
    const alone = await waitsOf(site, book, options.seconds);
    return { first, alone, beside: await waitsOf(site, book, options.seconds, () => analyse(site)) };
  });
  function waits(kind: keyof Waits, when: 'alone' | 'beside'): string {
    const sorted = rounds.flatMap((round) => round[when][kind]).toSorted((a, b) => a - b);
    return [0.5, 0.99].map((share) => shown(percentile(sorted, share))).join(' / ');
  }
  return {
    [`The first after ${whole(NEW_BOOKINGS)} new bookings`]: shown(median(rounds.map(({ first }) => first))),
    'A booking, p50 / p99': waits('bookings', 'alone'),
    'A booking while analytics run': waits('bookings', 'beside'),
    "A room's day, p50 / p99": waits('reads', 'alone'),
    "A room's day while analytics run": waits('reads', 'beside'),
  };
}

/** The year must be booked on both sides. */
export async function measure(rig: Rig, folder: string, size: number): Promise<Column> {
  for (const file of await readdir(folder)) if (file.startsWith('analytics-')) await rm(join(folder, file));
  await using desk = await openYear(folder);
  const building = await timed(() => analyse(desk.site));
  const peer = await rig.postgres.connect();
  await using _connection = { [Symbol.asyncDispose]: (): Promise<void> => peer.end() };
  await tune(peer);
  await checkMinutes(desk.site, peer);
  return {
    ...(await race(desk.site, peer, RUNS_IN_A_ROUND * rig.options.rounds)),
    'Building the index from nothing': shown(building),
    ...(await amidBookings(desk.site, size, rig)),
    'Load average, at the end': loadavg()[0]?.toFixed(1) ?? '',
  };
}

export async function analyticsTable(rig: Rig): Promise<string> {
  const columns = await inTurn(SIZES, async (size) => {
    const { folder, postgres } = await rig.year(size);
    await using copy = await scratchFolder();
    await cp(folder, copy.path, { recursive: true });
    await using _database = await postgres.start(true);
    console.error(`Analysing ${whole(size)} bookings`);
    return await measure({ ...rig, postgres }, copy.path, size);
  });
  const rows = Object.keys(columns[0] ?? {}).map((title) => [title, ...columns.map((column) => column[title] ?? '')]);
  return [
    markdown(['ms', ...SIZES.map((size) => `${whole(size)} bookings`)], new Set(['ms']), rows),
    '',
    `A year of ${whole(ROOMS.length)} rooms; medians of ${RUNS_IN_A_ROUND * rig.options.rounds} alternating runs. Both sides gave the same minutes.`,
    `Waits are at ${PER_SECOND} bookings and ${PER_SECOND} reads a second, while one caller asks for analytics without a pause.`,
  ].join('\n');
}
