import type { Period } from '@roomlog/contracts';
import { instantNear, wallTimeOf } from '@roomlog/domain';
import type { RuleBook } from '../directory/rule-book.js';

/** A room's closures, which have a name, and then its time outside the opening hours, cut to a period. They can overlap. */
export function closedSpansOf(ruleBook: RuleBook, roomId: string, period: Period): (Period & { name?: string })[] {
  const { timetable, zone, settings } = ruleBook.rulesIn(roomId);
  const [from, to] = [wallTimeOf(period.start, zone), wallTimeOf(period.end, zone)];
  // A hall is closed with any of its sections. All of them have their hotel's closures, which are given once.
  const closures = new Map(
    [roomId, ...(settings.sections ?? [])]
      .flatMap((id) => ruleBook.rulesIn(id).timetable.closuresWithin(from, to))
      .map((span) => [JSON.stringify(span), span]),
  );
  return [...closures.values(), ...timetable.gapsWithin(from, to)].map(({ name, start, end }) => ({
    name,
    start: instantNear(Math.max(start, from), zone),
    end: instantNear(Math.min(end, to), zone),
  }));
}
