import type { CalendarEvent } from './calendar-event.js';
import { component, line, textLine } from './lines.js';
import { writeEvent } from './write-event.js';
import { writeZone } from './write-zone.js';

export const CALENDAR_TYPE = 'text/calendar; charset=utf-8';

const PREAMBLE = [line('version', '2.0'), line('prodid', '-//Roomlog//Roomlog//EN'), line('calscale', 'GREGORIAN')];

export interface CalendarHeading {
  readonly name?: string;
  /** How often a subscriber should look again. */
  readonly refreshMinutes?: number;
}

type Pages = AsyncIterable<readonly CalendarEvent[]> | Iterable<readonly CalendarEvent[]>;

/** A whole calendar of single events, a piece for each page of them. */
export async function* writeCalendar({ name, refreshMinutes }: CalendarHeading, pages: Pages): AsyncGenerator<string> {
  const refresh = refreshMinutes ? `PT${refreshMinutes}M` : undefined;
  // Each in the words of RFC 7986, and in the older ones that calendar programs read.
  yield [
    line('begin', 'VCALENDAR'),
    ...PREAMBLE,
    textLine('name', name),
    textLine('x-wr-calname', name),
    line('refresh-interval', refresh, { value: 'DURATION' }),
    line('x-published-ttl', refresh),
  ].join('');
  for await (const events of pages) if (events.length > 0) yield events.map((event) => writeEvent(event)).join('');
  yield line('end', 'VCALENDAR');
}

/** An iTIP message (RFC 5546). Its events share one UID. */
export interface CalendarMessage {
  readonly method: 'REQUEST' | 'CANCEL' | 'REPLY';
  readonly events: readonly CalendarEvent[];
}

export function writeMessage({ method, events }: CalendarMessage): string {
  const repeats = events.find((event) => event.repeats)?.repeats;
  const times = events.flatMap(({ start, end, recurrenceId }) => [start ?? [], end ?? [], recurrenceId ?? []].flat());
  return component('VCALENDAR', [
    ...PREAMBLE,
    line('method', method),
    repeats ? writeZone(repeats.zone, { start: Math.min(...times), end: Math.max(...times, repeats.until) }) : '',
    ...events.map((event) => writeEvent(event, repeats?.zone)),
  ]);
}
