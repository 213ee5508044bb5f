import { readdir, readFile, writeFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { readCalendar, type ScheduleItem } from '@roomlog/calendar';
import { DAY, midnightBefore } from '@roomlog/domain';
import { readTable } from '@roomlog/sheets';

const LONGEST_TITLE = 200;

async function itemsIn(file: string): Promise<ScheduleItem[]> {
  if (extname(file) === '.ics')
    return [...readCalendar(await readFile(file), { zone: 'UTC', horizon: (first) => first + 365 * DAY })];
  return extname(file) === '.csv' ? [...(await readTable(await readFile(file), { zone: 'UTC' })).items] : [];
}

/**
 * Lists the sittings of a folder's iCalendar and CSV files for bookings.lua: the room's number, the start and the end in
 * seconds from the file's first day, and the title. Those that no side would take are left out.
 */
export async function listSittings(folder: string, list: string): Promise<void> {
  const rooms = new Map<string, number>();
  const lines: string[] = [];
  for (const name of (await readdir(folder)).toSorted()) {
    const sittings = (await itemsIn(join(folder, name)))
      .flatMap((item) => item.sittings)
      .filter(({ room, title, start, end }) => room && title && title.length <= LONGEST_TITLE && start < end);
    const first = midnightBefore(sittings.reduce((least, { start }) => Math.min(least, start), Infinity));
    for (const { room, start, end, title } of sittings) {
      const key = `${name} ${room}`;
      if (!rooms.has(key)) rooms.set(key, rooms.size);
      lines.push(`${rooms.get(key)} ${(start - first) / 1000} ${(end - first) / 1000} ${JSON.stringify(title)}\n`);
    }
  }
  if (lines.length === 0) throw new Error(`${folder} holds no .ics or .csv file with a room's bookings`);
  await writeFile(list, lines.join(''));
}
