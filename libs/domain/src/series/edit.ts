import { MAX_OCCURRENCES } from '@roomlog/contracts';
import type { Booking, Breach, Period, Refusal, RequestOf, SeriesEvent } from '@roomlog/contracts';
import { numberOf } from '../booking/booking-id.js';
import { amend, cancel, detailsChangedBy, detailsOf } from '../booking/changes.js';
import { isOpen, revised, wrongStatus } from '../booking/status.js';
import type { Worksheet } from '../booking/worksheet.js';
import { Pattern } from './pattern.js';
import { replan, shiftOf } from './replan.js';
import { Round } from './round.js';
import type { Selection } from './series.js';

type Change = RequestOf<'ChangeBooking'>;

/** Over a series' whole life, with what is past or dropped. */
const MAX_NUMBERS = 5 * MAX_OCCURRENCES;

/** Changes the occurrences to come, and keeps their exceptions. */
export function editSeries(sheet: Worksheet, selection: Selection, request: Change): SeriesEvent | Refusal {
  const { now, rules } = sheet;
  const { repeat } = request;
  const shift = shiftOf(selection, request, rules.zone);
  const pattern = new Pattern(shift.period, rules.zone);
  const { places, skipped, added } = replan(selection, shift, repeat, now, rules.zone);
  const toCome = selection.occurrences.filter((each) => each.start > now && isOpen(each));
  const kept = toCome.filter((each) => places.get(each) !== null);
  if (toCome.length + added.length === 0)
    return isOpen(selection.anchor) ? { reason: 'in-the-past' } : wrongStatus(selection.anchor);
  if (kept.length + added.length > MAX_OCCURRENCES || selection.series.planned.length + added.length > MAX_NUMBERS) {
    return { reason: 'too-many-occurrences' };
  }
  const starts = [...kept.flatMap((each) => places.get(each) ?? []), ...added].toSorted((a, b) => a - b);
  const overlap = shift.retimes || added.length > 0 ? pattern.selfOverlap(starts) : undefined;
  if (overlap) return overlap;

  const round = new Round(sheet, { ...selection.series, skipped, rrule: repeat?.rrule ?? selection.series.rrule });
  for (const [each, place] of places) {
    const breach = place === null ? cancel(sheet, each) : undefined;
    round.note(each, breach);
    if (!breach) round.series.planned[numberOf(each) - 1] = place;
  }
  // Each gets out of the way of the next.
  for (const old of shift.by > 0 ? kept.toReversed() : kept) {
    const isNamed = selection.named && old === selection.anchor;
    const place = places.get(old);
    const moves = shift.retimes && typeof place === 'number' && (isNamed || !old.own?.includes('time'));
    const period = moves ? pattern.at(place) : undefined;
    round.note(period ?? old, period?.breach ?? editOne(sheet, old, request, period, isNamed));
  }
  if (repeat?.starts) round.add(added, repeat, pattern, templateOf(sheet, selection, request));
  return round.conclude('SeriesChanged', request.skipBlocked);
}

/** The occurrence that the write names takes all of it, and is then no exception in those fields. */
function editOne(
  sheet: Worksheet,
  old: Booking,
  request: Change,
  period: Period | undefined,
  isNamed: boolean,
): Breach | undefined {
  const fields = detailsChangedBy(request, old).filter((field) => isNamed || !old.own?.includes(field));
  // Occurrences that were confirmed one by one have no date to change.
  const isHold = old.status !== 'confirmed' && request.holdUntil !== undefined;
  const { start, end } = period ?? old;
  const retimed = start !== old.start || end !== old.end;
  if (fields.length === 0 && !retimed && !isHold) return undefined;
  if (retimed && start <= sheet.now) return { reason: 'in-the-past' };
  const own = old.own?.filter((field) => (field === 'time' ? !period : !fields.includes(field)));
  const details = detailsOf(isHold ? request : { ...request, holdUntil: undefined }, old, fields, sheet.context.value);
  return amend(sheet, 'BookingChanged', old, { ...details, start, end, own: own?.length ? own : undefined });
}

/** New dates are like the latest occurrence that is no exception, with this change. */
function templateOf({ context, now }: Worksheet, { occurrences, anchor }: Selection, request: Change): Booking {
  const usual = occurrences.filter(({ own = [] }) => own.every((field) => field === 'time'));
  const model = usual.findLast(isOpen) ?? usual.at(-1) ?? anchor;
  return revised(model, {
    holdUntil: !model.waits && (model.holdUntil ?? 0) > now ? model.holdUntil : undefined,
    ...detailsOf(request, model, detailsChangedBy(request, model), context.value),
    version: 1,
    own: undefined,
    waits: undefined,
    waitingSince: undefined,
    overrode: undefined,
    checkedInAt: undefined,
    cancelledIn: undefined,
  });
}
