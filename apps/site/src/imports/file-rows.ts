import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ScheduleItem, Sitting } from '@roomlog/calendar';
import { MAX_IMPORT_ROOMS, MAX_IMPORT_ROWS, type LayoutName } from '@roomlog/contracts';
import type { ImportOptions } from './import-options.js';
import { tooMany } from './open-file.js';
import { refused, skipped, type Verdict } from './verdict.js';

/** Milliseconds of reading, after which the desks have their turn. */
const SLICE = 4;

/** A room as the file names it, and what its rows ask of it. */
export interface Place {
  readonly room: string;
  readonly area: string;
  /** From an export of Roomlog's, or else the room of the rows that name none. */
  readonly id: string;
  /** Of an export of Roomlog's: the name or the id of the hotel that it was in. */
  readonly hotel?: string;
  readonly layouts: Set<LayoutName>;
  attendees: number;
  rows: number;
}

interface Numbered {
  readonly number: number;
  readonly title: string;
}

/** One that asks for a room. */
export interface Wish extends Numbered {
  readonly sitting: Sitting;
  readonly place: Place;
  /** It is a date of a rule without an end. */
  readonly isEndless: boolean;
}

/** One that the file alone settles. */
interface Settled extends Numbered {
  readonly sitting?: Sitting;
  readonly verdict: Verdict;
}

/** A row of a table, an event of a calendar, or one date of a series. */
export type FileRow = Wish | Settled;

const NO_DATES = skipped('no-dates', 'No date of this series is left.');
const NO_LENGTH = skipped('no-end', 'It ends when it starts.');
const NO_ROOM = skipped('no-room', 'It names no room. Set roomId to give such rows one.');
const CANCELLED = skipped('cancelled', 'It is cancelled.');
const TENTATIVE = skipped('tentative', 'It is tentative.');

function verdictOnEmpty({ flaw }: ScheduleItem): Verdict {
  if (!flaw) return NO_DATES;
  if (flaw.code === 'no-end') return skipped(flaw.code, flaw.detail);
  const way = flaw.code === 'too-many-occurrences' ? ' Set from, or horizon, to take fewer of them.' : '';
  return refused(flaw.code, flaw.detail + way);
}

function whyNot({ status, start, end, room, roomlog }: Sitting, options: ImportOptions): Verdict | undefined {
  if (status === 'cancelled') return CANCELLED;
  if (start === end) return NO_LENGTH;
  if (!room && !roomlog?.['room-id'] && !options.roomId) return NO_ROOM;
  return status === 'tentative' && options.skipsTentative ? TENTATIVE : undefined;
}

/** All of a file is read before a row is booked, so that one which is too large books nothing. */
export async function readRows(
  items: Iterable<ScheduleItem>,
  options: ImportOptions,
): Promise<{ rows: FileRow[]; places: Place[] }> {
  const rows: FileRow[] = [];
  const places = new Map<string, Place>();

  function placeOf({ room, area = '', roomlog, attendees = 0, layout }: Sitting): Place {
    const id = roomlog?.['room-id'] ?? (room ? '' : (options.roomId ?? ''));
    const key = `${room}\n${area}\n${id}`;
    let place = places.get(key);
    const hotel = roomlog?.['room-id'] && (roomlog['hotel-id'] ?? area);
    if (!place) places.set(key, (place = { room, area, id, hotel, layouts: new Set(), attendees, rows: 0 }));
    place.rows += 1;
    place.attendees = Math.max(place.attendees, attendees);
    if (layout) place.layouts.add(layout);
    return place;
  }

  let since = performance.now();
  for (const item of items) {
    const { number, sittings, cutAt } = item;
    if (sittings.length === 0) rows.push({ number, title: item.title, verdict: verdictOnEmpty(item) });
    for (const sitting of sittings) {
      const { title } = sitting;
      const verdict = whyNot(sitting, options);
      if (verdict) rows.push({ number, title, sitting, verdict });
      else rows.push({ number, title, sitting, place: placeOf(sitting), isEndless: cutAt !== undefined });
    }
    if (rows.length > MAX_IMPORT_ROWS) throw tooMany(MAX_IMPORT_ROWS, 'rows and dates');
    if (places.size > MAX_IMPORT_ROOMS) throw tooMany(MAX_IMPORT_ROOMS, 'rooms');
    if (performance.now() - since < SLICE) continue;
    await nextTurn();
    since = performance.now();
  }
  return { rows, places: [...places.values()] };
}
