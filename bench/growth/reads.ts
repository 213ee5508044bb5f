import type { BookingView, Page } from '@roomlog/contracts';
import { DAY } from '@roomlog/domain';
import { HOUR } from '../../apps/cli/src/load/workload.js';
import { median } from '../median.js';
import type { Desk } from '../timeline/desk.js';
import { timed } from '../timing.js';
import { ROOMS, ROOMS_IN_A_HOTEL } from '../workload.js';
import { customersIn, DAYS_AHEAD, daysIn, scatter, surnameOf, TITLES, type Years } from './years.js';

const WARM_UP = 100;
const MEASURED = 200;

export interface Reader {
  readonly desk: Desk;
  readonly years: Years;
}

type Read = (reader: Reader, chance: number) => string | Promise<string>;

const iso = (instant: number): string => new Date(instant).toISOString();

function hotelsDay(years: Years, chance: number): string {
  const from = years.tomorrow + (DAYS_AHEAD - 1 - (chance % daysIn(years))) * DAY;
  const hotel = Math.floor((scatter(chance) % ROOMS.length) / ROOMS_IN_A_HOTEL);
  return `/bookings?hotelId=hotel-${hotel}&from=${iso(from)}&to=${iso(from + DAY)}`;
}

/** Each gives a path. All but the first ask about any part of the history. */
const READS: Record<string, Read> = {
  'Free rooms among 1,000'({ years }, chance) {
    const start = years.tomorrow + (chance % DAYS_AHEAD) * DAY + (9.5 + 2 * (scatter(chance) % 5)) * HOUR;
    return `/availability?start=${iso(start)}&end=${iso(start + HOUR / 2)}&limit=1000`;
  },
  "Text search for a customer's ten bookings": ({ years }, chance) =>
    `/bookings?q=${surnameOf(chance % customersIn(years))}`,
  'Text search for a common word, the latest 50': (_, chance) =>
    `/bookings?q=${encodeURIComponent(TITLES[chance % TITLES.length] ?? '')}&order=desc&limit=50`,
  async "A booking's history"({ desk, years }, chance) {
    const { items } = (await desk.site.call('GET', `${hotelsDay(years, chance)}&limit=1`)) as Page<BookingView>;
    return `/bookings/${items[0]?.id}/history`;
  },
  "A hotel's day of 250 bookings": ({ years }, chance) => `${hotelsDay(years, chance)}&limit=1000`,
};

/** The median milliseconds at each site. They take turns, so that the machine's noise meets them alike. */
async function ask(readers: readonly Reader[], pathFor: Read, first: number, count: number): Promise<number[]> {
  const times = readers.map((): number[] => []);
  for (let turn = first; turn < first + count; turn++) {
    for (const [place, reader] of readers.entries()) {
      const path = await pathFor(reader, scatter(turn));
      const time = await timed(async () => {
        const { items } = (await reader.desk.site.call('GET', path)) as Page<unknown>;
        if (items.length === 0) throw new Error(`${path} found nothing`);
      });
      times[place]?.push(time);
    }
  }
  return times.map(median);
}

/** A first answer may have to come from the disk, so each question is then asked again. */
export async function timeReads(readers: readonly Reader[]): Promise<[title: string, medians: number[]][]> {
  const rows: [string, number[]][] = [];
  for (const [title, pathFor] of Object.entries(READS)) {
    const first = rows.length * (WARM_UP + MEASURED);
    await ask(readers, pathFor, first + MEASURED, WARM_UP);
    for (const name of [title, 'The same again']) rows.push([name, await ask(readers, pathFor, first, MEASURED)]);
  }
  return rows;
}
