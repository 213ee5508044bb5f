import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { allocate, type Conference, type Slot } from '@roomlog/allocation';
import { parse } from 'csv-parse/sync';
import { atFixedTimes, range } from '../libs/allocation/src/testing/conferences.js';
import { planted } from '../libs/allocation/src/testing/planted.js';
import { median } from './median.js';

const ROUNDS = 3;
const USUAL = { sessions: 1500, rooms: 100, slots: 40, candidates: 40 };
const TENFOLD = { sessions: 15_000, rooms: 200, slots: 100, candidates: 40 };

async function fosdem(folder: string): Promise<Slot[]> {
  const text = await readFile(join(folder, 'schedules', 'fosdem-2025.csv'), 'utf8');
  const rows = parse<Record<'start' | 'end', string>>(text, { columns: true });
  return rows.map(({ start, end }) => ({ start: Date.parse(start), end: Date.parse(end) }));
}

function inFewerRooms(conference: Conference, rooms: number): Conference {
  const kinds = conference.kinds.map(({ offers }) => ({ offers: offers.filter(({ room }) => room < rooms) }));
  return { ...conference, kinds };
}

function measure(conference: Conference): Record<string, number> {
  const rounds = range(ROUNDS).map(() => {
    const before = process.cpuUsage();
    const allocation = allocate(conference);
    const { user, system } = process.cpuUsage(before);
    return { ...allocation, ms: (user + system) / 1000 };
  });
  return {
    sessions: conference.sessions.length,
    unplaced: rounds[0]?.unplaced.length ?? NaN,
    'rooms used': rounds[0]?.roomsUsed ?? NaN,
    'CPU ms': Math.round(median(rounds.map(({ ms }) => ms))),
  };
}

const conferences = new Map<string, Conference>();
if (process.env.ROOMLOG_TEST_DATA) {
  const periods = await fosdem(process.env.ROOMLOG_TEST_DATA);
  const tenfold = range(10).flatMap(() => periods);
  conferences.set('FOSDEM 2025, 100 rooms', atFixedTimes(periods, 100));
  conferences.set('Ten FOSDEMs at once, 1,000 rooms', atFixedTimes(tenfold, 1000));
} else {
  console.warn('SKIPPED: FOSDEM. ROOMLOG_TEST_DATA must name a folder with schedules/fosdem-2025.csv.');
}
conferences.set('40 of 40 slots, 100 rooms', planted(1, USUAL));
conferences.set(
  '10 of 30 slots, 50 rooms, none to spare',
  planted(1, { ...USUAL, rooms: 50, slots: 30, candidates: 10 }),
);
conferences.set('40 of 100 slots, 200 rooms', planted(1, TENFOLD));
conferences.set('40 of 100 slots, 100 rooms, too few', inFewerRooms(planted(1, TENFOLD), 100));
console.table(Object.fromEntries([...conferences].map(([name, conference]) => [name, measure(conference)])));
