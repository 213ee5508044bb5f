import type {
  Booking,
  Breach,
  Instant,
  Refusal,
  Repeat,
  Scope,
  Series,
  SeriesEvent,
  WallTime,
} from '@roomlog/contracts';
import { numberOf, occurrenceId } from '../booking/booking-id.js';
import type { Ledger } from '../booking/ledger.js';
import { isOpen } from '../booking/status.js';
import type { Worksheet } from '../booking/worksheet.js';
import { midnightBefore, wallTimeOf } from '../time/wall-clock.js';
import { Pattern } from './pattern.js';
import { Round } from './round.js';

export function bookSeries(
  sheet: Worksheet,
  wanted: Booking,
  repeat: Repeat,
  skipBlocked?: boolean,
): SeriesEvent | Refusal {
  const { id, roomId, hotelId } = wanted;
  const pattern = new Pattern(wanted, sheet.rulesIn(roomId).zone);
  const flaw = pattern.flaw(repeat.starts);
  if (flaw) return flaw;
  const round = new Round(sheet, { id, roomId, hotelId, version: 0, rrule: repeat.rrule, planned: [], skipped: [] });
  round.add(repeat.starts, repeat, pattern, wanted);
  return round.conclude('SeriesBooked', skipBlocked);
}

export function occurrencesOf({ id, planned }: Series, ledger: Ledger): Booking[] {
  return planned
    .flatMap((_, index) => ledger.booking(occurrenceId(id, index + 1)) ?? [])
    .toSorted((a, b) => a.start - b.start);
}

/** The one that stands for its series. */
export function firstOf(occurrences: readonly Booking[]): Booking | undefined {
  return occurrences.find(isOpen) ?? occurrences[0];
}

/** The occurrences that a write is for. */
export interface Selection {
  readonly series: Series;
  /** In start order, whatever their status, and with those that have begun. */
  readonly occurrences: readonly Booking[];
  /** Where in the pattern they begin. */
  readonly from: WallTime;
  /** The one whose times the write gives. */
  readonly anchor: Booking;
  /** Whether the write names it, rather than the series. */
  readonly named: boolean;
  readonly plannedFor: (occurrence: Booking) => WallTime;
}

export interface Wish {
  readonly bookingId: string;
  readonly scope?: Scope;
  readonly start?: Instant;
  readonly end?: Instant;
}

export function select(series: Series, all: readonly Booking[], wish: Wish, zone: string): Selection | undefined {
  const plannedFor = (each: Booking): WallTime => series.planned[numberOf(each) - 1] ?? wallTimeOf(each.start, zone);
  const named = all.find(({ id }) => id === wish.bookingId);
  const time = wish.start ?? wish.end;
  const day = time === undefined ? undefined : midnightBefore(wallTimeOf(time, zone));
  const anchor = named ?? firstOf(all.filter((each) => midnightBefore(plannedFor(each)) === day)) ?? firstOf(all);
  if (!anchor) return undefined;
  const from = named && wish.scope === 'following' ? plannedFor(named) : -Infinity;
  const occurrences = all.filter((each) => plannedFor(each) >= from);
  return { series, occurrences, from, anchor, named: named !== undefined, plannedFor };
}

/** One kind of write to a booking, and which occurrences it is meant for when it goes to several. */
export interface Step {
  readonly take: (booking: Booking) => Breach | undefined;
  readonly fits: (booking: Booking, among: Pick<Selection, 'anchor' | 'named' | 'occurrences'>) => boolean;
}

export function stepThrough(
  sheet: Worksheet,
  selection: Selection,
  step: Step,
  skipBlocked?: boolean,
): SeriesEvent | Refusal | undefined {
  const toCome = selection.occurrences.filter(({ start }) => start > sheet.now);
  const ahead = { ...selection, occurrences: toCome };
  const fitting = toCome.filter((each) => step.fits(each, ahead));
  if (fitting.length === 0) {
    // What one of them would be told says why, or that there is nothing left to do.
    const example = toCome.find(isOpen) ?? (selection.named ? selection.anchor : toCome[0]);
    return example && example.start > sheet.now ? step.take(example) : { reason: 'in-the-past' };
  }
  const round = new Round(sheet, selection.series);
  for (const each of fitting) round.note(each, step.take(each));
  return round.conclude('SeriesChanged', skipBlocked);
}
