import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { allocate } from './allocate.js';
import { atFixedTimes, dice, peakOf, range } from './testing/conferences.js';

const folder = process.env.ROOMLOG_TEST_DATA;
const NO_DATA = 'ROOMLOG_TEST_DATA must name a folder with schedules/fosdem-2025.csv';

if (!folder && process.env.CI !== 'true') console.warn(`SKIPPED: allocating a real schedule. ${NO_DATA}.`);

test.for([0, 100])('FOSDEM 2025 takes as many rooms as its peak, with %i to spare', async (spare, context) => {
  if (!folder && process.env.CI === 'true') throw new Error(NO_DATA);
  if (!folder) return context.skip(NO_DATA);
  const text = await readFile(join(folder, 'schedules', 'fosdem-2025.csv'), 'utf8');
  const rows = parse<Record<'start' | 'end', string>>(text, { columns: true });
  const listed = rows.map(({ start, end }) => ({ start: Date.parse(start), end: Date.parse(end) }));
  const peak = peakOf(listed);

  for (const periods of [listed, listed.toReversed(), dice(spare).shuffled(listed)]) {
    const { placed, roomsUsed } = allocate(atFixedTimes(periods, peak + spare));

    const byRoom = range(peak + spare).map((room) => placed.filter((one) => one.room === room));
    const peaks = byRoom.map((sessions) => peakOf(sessions.map(({ slot }) => periods[slot]!)));
    expect(placed).toHaveLength(1105);
    expect(peaks.filter((count) => count > 0)).toEqual(range(peak).map(() => 1));
    expect(roomsUsed).toBe(peak);
  }
});
