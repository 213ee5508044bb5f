import { MAX_OCCURRENCES, wallTime } from '@roomlog/contracts';
import type { Booking, Breach, OwnField, Period, Refusal, RequestOf, SeriesEvent } from '@roomlog/contracts';
import { numberOf } from '../booking/booking-id.js';
import { amend, cancel, detailsChangedBy, detailsOf } from '../booking/changes.js';
import { isOpen, revised, wrongStatus } from '../booking/status.js';
import type { Worksheet } from '../booking/worksheet.js';
import { Pattern } from './pattern.js';
import { replan, shiftOf } from './replan.js';
import { Round } from './round.js';
import type { Selection } from './series.js';

type Change = RequestOf<'ChangeBooking'>;

/** Over a series' whole life, with what is past, dropped or left out. */
const MAX_NUMBERS = 5 * MAX_OCCURRENCES;

/** Changes the occurrences to come, and keeps their exceptions. */
export function editSeries(sheet: Worksheet, selection: Selection, request: Change): SeriesEvent | Refusal {
  const { now } = sheet;
  const rules = sheet.rulesIn(selection.anchor.roomId);
  const { repeat } = request;
  const shift = shiftOf(selection, request, rules.zone);
  const example = shift.retimes ? shift.period : latestUsual(selection, (field) => field === 'time');
  const pattern = new Pattern(example, rules.zone);
  const { places, skipped, added } = replan(selection, shift, repeat, now, rules.zone);
  const toCome = selection.occurrences.filter((each) => each.start > now && isOpen(each));
  const kept = toCome.filter((each) => places.get(each) !== null);
  if (toCome.length + added.length === 0)
    return isOpen(selection.anchor) ? { reason: 'in-the-past' } : wrongStatus(selection.anchor);
  const numbers = selection.series.planned.length + skipped.length + added.length;
  if (kept.length + added.length > MAX_OCCURRENCES || numbers > MAX_NUMBERS) return { reason: 'too-many-occurrences' };
  const isOffTheCalendar = (place: number | null): boolean => !wallTime.safeParse(place ?? 0).success;
  if ([...places.values(), ...skipped, ...added].some(isOffTheCalendar)) return { reason: 'time-does-not-exist' };
  const starts = new Set([...kept.flatMap((each) => places.get(each) ?? []), ...added]);
  const flaw = shift.retimes || added.length > 0 ? pattern.flaw([...starts].toSorted((a, b) => a - b)) : undefined;
  if (flaw) return flaw;

  const round = new Round(sheet, { ...selection.series, skipped, rrule: repeat?.rrule ?? selection.series.rrule });
  for (const [each, place] of places) {
    const breach = place === null ? cancel(sheet, each, 'by-rule') : undefined;
    round.note(each, breach);
    if (!breach) round.series.planned[numberOf(each) - 1] = place;
  }
  // Each gets out of the way of the next.
  for (const old of shift.by > 0 ? kept.toReversed() : kept) {
    const isNamed = selection.named && old === selection.anchor;
    const place = places.get(old);
    const moves = shift.retimes && typeof place === 'number' && (isNamed || !old.own?.includes('time'));
    // One that was moved alone is not pulled back into the pattern by a new end.
    const staysApart = isNamed && shift.period.start === old.start && old.own?.includes('time');
    const period = moves && !staysApart ? pattern.at(place) : undefined;
    const wanted = staysApart ? shift.period : (period ?? old);
    const roomId = isNamed || !old.own?.includes('room') ? (request.toRoomId ?? old.roomId) : old.roomId;
    round.note(
      { ...wanted, roomId },
      period?.breach ?? editOne(sheet, old, request, wanted, { isNamed, rejoins: Boolean(period) }),
    );
  }
  if (repeat?.starts) {
    const like = templateOf(sheet, selection, request);
    if (sheet.rulesIn(like.roomId).settings.hotelId !== like.hotelId) return { reason: 'other-hotel' };
    round.add(added, repeat, pattern, like);
  }
  return round.conclude('SeriesChanged', request.skipBlocked);
}

/** The occurrence that the write names takes all of it, and is then no exception in those fields. */
function editOne(
  sheet: Worksheet,
  old: Booking,
  request: Change,
  { start, end }: Period,
  { isNamed, rejoins }: { isNamed: boolean; rejoins: boolean },
): Breach | undefined {
  const fields = detailsChangedBy(request, old).filter((field) => isNamed || !old.own?.includes(field));
  // Occurrences that were confirmed one by one have no date to change.
  const isHold = (old.status === 'held' || old.status === 'requested') && request.holdUntil !== undefined;
  const retimed = start !== old.start || end !== old.end;
  if (fields.length === 0 && !retimed && !isHold) return undefined;
  if (retimed && start <= sheet.now) return { reason: 'in-the-past' };
  const own = old.own?.filter((field) => (field === 'time' ? !rejoins : !fields.includes(field)));
  const details = detailsOf(sheet, isHold ? request : { ...request, holdUntil: undefined }, old, fields);
  return amend(sheet, 'BookingChanged', old, { ...details, start, end, own: own?.length ? own : undefined });
}

/** The latest occurrence that is no exception in the fields that matter. */
function latestUsual({ occurrences, anchor }: Selection, matters: (field: OwnField) => boolean): Booking {
  const usual = occurrences.filter(({ own }) => !own?.some(matters));
  return usual.findLast(isOpen) ?? usual.at(-1) ?? anchor;
}

/** New dates are like the usual ones, with this change. */
function templateOf(sheet: Worksheet, selection: Selection, request: Change): Booking {
  const model = latestUsual(selection, (field) => field !== 'time');
  return revised(model, {
    holdUntil: !model.waits && (model.holdUntil ?? 0) > sheet.now ? model.holdUntil : undefined,
    ...detailsOf(sheet, request, model, detailsChangedBy(request, model)),
    version: 1,
    own: undefined,
    waits: undefined,
    waitingSince: undefined,
    overrode: undefined,
    despite: undefined,
    checkedInAt: undefined,
    cancelledIn: undefined,
  });
}
