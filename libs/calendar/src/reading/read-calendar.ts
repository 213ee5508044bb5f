import type { ScheduleItem } from '../schedule.js';
import { textOf } from '../text.js';
import { entriesOf, type Entry, type ReadingOptions } from './entries.js';
import { rejoinLetters, unfold } from './folding.js';

export interface CalendarOptions extends ReadingOptions {
  /** A label that TextDecoder knows. UTF-8 unless given. */
  readonly encoding?: string;
}

function* itemsOf(entries: Iterable<Entry>): Generator<ScheduleItem> {
  for (const { item } of entries) yield item;
}

/** The items of an iCalendar file in its order, each read only when it is asked for. Throws an UnreadableFile at once. */
export function readCalendar(bytes: Uint8Array, options: CalendarOptions): Generator<ScheduleItem> {
  const { encoding = 'UTF-8' } = options;
  const text = textOf(/^utf-?8$/i.test(encoding) ? rejoinLetters(bytes) : bytes, encoding);
  return itemsOf(entriesOf(unfold(text), options));
}
