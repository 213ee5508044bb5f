import type { ScheduleItem } from '../schedule.js';
import { unfold } from './components.js';
import { decode } from './decode.js';
import { entriesOf, type Entry, type ReadingOptions } from './entries.js';

export interface CalendarOptions extends ReadingOptions {
  /** A label that TextDecoder knows. UTF-8 unless given. */
  readonly encoding?: string;
}

function* itemsOf(entries: Iterable<Entry>): Generator<ScheduleItem> {
  for (const { item } of entries) yield item;
}

/** The items of an iCalendar file in its order, each read only when it is asked for. Throws an UnreadableFile at once. */
export function readCalendar(bytes: Uint8Array, options: CalendarOptions): Generator<ScheduleItem> {
  return itemsOf(entriesOf(unfold(decode(bytes, options.encoding)), options));
}
