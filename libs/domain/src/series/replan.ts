import type { Booking, Instant, Period, Repeat, WallTime } from '@roomlog/contracts';
import { numberOf } from '../booking/booking-id.js';
import { isOpen } from '../booking/status.js';
import { DAY, midnightBefore, wallTimeOf } from '../time/wall-clock.js';
import type { Selection } from './series.js';

/** How a change of one occurrence's time moves the pattern. */
export interface Shift {
  /** That occurrence's new period. */
  readonly period: Period;
  readonly retimes: boolean;
  /** By the hotel's clocks. Of that, `days` are whole days and the rest is the time of day. */
  readonly by: number;
  readonly days: number;
}

export function shiftOf({ anchor, plannedFor }: Selection, wish: Partial<Period>, zone: string): Shift {
  const { start = anchor.start, end = anchor.end } = wish;
  const from = plannedFor(anchor);
  const to = start === anchor.start ? from : wallTimeOf(start, zone);
  const retimes = start !== anchor.start || end !== anchor.end;
  return { period: { start, end }, retimes, by: to - from, days: (midnightBefore(to) - midnightBefore(from)) / DAY };
}

export interface Plan {
  /** The new place of each occurrence in the pattern, or null if the rule no longer gives it. */
  readonly places: Map<Booking, WallTime | null>;
  readonly skipped: WallTime[];
  /** The starts that no occurrence stands for. */
  readonly added: WallTime[];
}

/**
 * Pairs the occurrences with the starts of a new rule, if there is one. Those that are cancelled, moved or over keep a place
 * too, which is what stops their dates from being booked again.
 */
export function replan(
  selection: Selection,
  shift: Shift,
  repeat: Partial<Repeat> | undefined,
  now: Instant,
  zone: string,
): Plan {
  const { series, occurrences, from, plannedFor } = selection;
  const wallNow = wallTimeOf(now, zone);
  const withinTheDay = shift.by - shift.days * DAY;
  // One that a rule dropped is part of it again once it is restored.
  const inPattern = occurrences.filter((each) => series.planned[numberOf(each) - 1] !== null || isOpen(each));
  const setsTheTime = /HOUR|MINUTE|SECOND/.test(series.rrule + (repeat?.rrule ?? ''));
  const usual = setsTheTime ? [] : inPattern.map((each) => plannedFor(each) + shift.by).toSorted((a, b) => a - b);
  const free = new Set(repeat?.starts?.map((start) => atUsualTime(start, usual)));
  const places = new Map<Booking, WallTime | null>();
  for (const by of [shift.by, withinTheDay]) {
    for (const each of inPattern) {
      if (!places.has(each) && free.delete(plannedFor(each) + by)) places.set(each, plannedFor(each) + by);
    }
  }
  for (const each of inPattern.filter((occurrence) => !places.has(occurrence))) {
    const place = plannedFor(each) + shift.by;
    const underRule = repeat?.starts && place > wallNow && place < (repeat.horizon ?? Infinity);
    const isException = !isOpen(each) || each.start <= now || each.own?.includes('time');
    places.set(each, underRule && !isException ? null : place);
  }

  const skipped = series.skipped
    .filter((start) => start > wallNow)
    .map((start) => (start >= from ? start + withinTheDay : start));
  for (const start of skipped) free.delete(start);
  return { places, skipped, added: [...free].filter((start) => start > wallNow) };
}

/** A rule gives one time of day, but "this and following" can have given the later part of a series another. */
function atUsualTime(start: WallTime, places: readonly WallTime[]): WallTime {
  const day = midnightBefore(start);
  const like = places.findLast((place) => place < day + DAY) ?? places[0] ?? start;
  return day + like - midnightBefore(like);
}
