import { quoted } from '@roomlog/calendar';
import { LAST_INSTANT, type Instant, type Period, type WallTime } from '@roomlog/contracts';
import { DAY, instantsAt, offsetAt } from '@roomlog/domain';
import { canBeRead, dayIn, dayNear } from './calendar-day.js';
import type { Conventions } from './conventions.js';
import { type Cells } from './grid.js';
import { doubtfulHalf } from './half-day.js';
import { notATime, unreadable, type Flaw, type RowCells, type Said } from './row-cells.js';
import type { WrittenDay } from './written-day.js';
import { readDuration } from './written-duration.js';

function noSuchDay(what: string, { text }: Said, day: WrittenDay, { dateOrder }: Conventions): Flaw {
  if (canBeRead({ ...day, weekday: undefined }, dateOrder) && day.weekday !== undefined) {
    return unreadable(`The ${what} ${quoted(text)} names a weekday on which that date does not fall.`);
  }
  const order = day.eitherWay && dateOrder ? `, with the ${dateOrder === 'dmy' ? 'day' : 'month'} first` : '';
  return unreadable(`The ${what} ${quoted(text)} is not a date in the calendar${order}.`);
}

function startDay(said: Said, day: WrittenDay, created: () => Said, conventions: Conventions): WallTime | Flaw {
  const { dateOrder, year } = conventions;
  const stated = day.year ?? year;
  const found = stated === undefined ? undefined : dayIn(stated, day, dateOrder);
  if (found !== undefined || day.year !== undefined) return found ?? noSuchDay('start', said, day, conventions);
  const made = created().day;
  const madeOn = made?.year === undefined ? undefined : dayIn(made.year, made, dateOrder);
  const near = madeOn === undefined ? undefined : dayNear(madeOn, day, dateOrder);
  if (near !== undefined) return near;
  if (year !== undefined || !canBeRead(day, dateOrder)) return noSuchDay('start', said, day, conventions);
  return unreadable(`The start ${quoted(said.text)} has no year, and its row does not show one. Add it, or set year.`);
}

/** Without a year it is in the start's, or in the next if that is less than half a year on. */
function endDay(said: Said, day: WrittenDay, first: WallTime, conventions: Conventions): WallTime | Flaw {
  const year = new Date(first).getUTCFullYear();
  const next = day.year === undefined ? dayIn(year + 1, day, conventions.dateOrder) : undefined;
  if (next !== undefined && next - first < 183 * DAY) return next;
  return dayIn(day.year ?? year, day, conventions.dateOrder) ?? noSuchDay('end', said, day, conventions);
}

function instantOf(what: string, { text, offset }: Said, wall: WallTime, zone: string): Instant | Flaw {
  if (wall < DAY || wall > LAST_INSTANT - DAY) {
    return unreadable(`The ${what} ${quoted(text)} does not lie between the years 1970 and 2999.`);
  }
  if (offset !== undefined) return wall - offset;
  const [instant, other] = instantsAt(wall, zone);
  if (instant === undefined) {
    return unreadable(`The ${what} ${quoted(text)} does not exist in ${zone}, as the clocks skip it.`);
  }
  if (other === undefined) return instant;
  return unreadable(
    `The ${what} ${quoted(text)} happens twice in ${zone}, as the clocks go back. Add its offset from UTC.`,
  );
}

function endAfter(start: Instant, text: string, { durationUnit }: Conventions): Instant | Flaw {
  if (text === '') return { code: 'no-end', detail: 'The row has no end.' };
  const duration = readDuration(text, durationUnit);
  if (duration !== undefined && start + duration <= LAST_INSTANT) return start + duration;
  return unreadable(
    `The duration ${quoted(text)} is not clear. Write it as 1:30, 90 min or 1.5 h, or put the unit in the heading.`,
  );
}

export function periodOf(cells: Cells, reader: RowCells, conventions: Conventions, zone: string): Period | Flaw {
  const [from, to] = [reader.start(cells), reader.end(cells)];
  if (from.text === '') return unreadable('The row has no start.');
  if (!from.day || from.clock === undefined) return notATime('start', from);
  const first = startDay(from, from.day, () => reader.created(cells), conventions);
  if (typeof first !== 'number') return first;
  const start = instantOf('start', from, first + from.clock, zone);
  if (typeof start !== 'number') return start;

  let end: Instant | Flaw;
  if (to.text === '') end = endAfter(start, reader.text(cells, 'duration'), conventions);
  else if (to.clock === undefined) end = notATime('end', to);
  else {
    // An end without an offset is on the same clocks as a start that is not on the hotel's.
    const offset = to.offset ?? (to.day || from.offset === offsetAt(start, zone) ? undefined : from.offset);
    const isPastMidnight = offset === undefined ? to.clock < from.clock : first + to.clock - offset < start;
    const last = to.day ? endDay(to, to.day, first, conventions) : first + (isPastMidnight ? DAY : 0);
    end = typeof last === 'number' ? instantOf('end', { text: to.text, offset }, last + to.clock, zone) : last;
  }
  if (typeof end !== 'number') return end;
  if (end === start) return { code: 'no-end', detail: `It ends when it starts, at ${quoted(from.text)}.` };
  const doubtful = to.text !== '' && doubtfulHalf(from, to, end - start);
  if (doubtful) {
    return unreadable(`${quoted(doubtful.text)} could be before or after noon. Add AM or PM.`);
  }
  return end > start
    ? { start, end }
    : unreadable(`The end ${quoted(to.text)} is before the start ${quoted(from.text)}.`);
}
