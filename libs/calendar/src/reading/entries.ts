import { midnightBefore } from '@roomlog/domain';
import type { ScheduleItem } from '../schedule.js';
import { componentsOf } from './components.js';
import { CalendarEvent, checkYears, instantOf, sittingOf } from './event.js';
import { attempt, Flaw } from './flaw.js';
import { outlineOf } from './outline.js';
import { checkOverride, reachesFuture, type Override } from './overrides.js';
import { readSeries, type Window } from './series.js';

export interface ReadingOptions extends Window {
  /** The hotel's, for all-day events and for times that name no zone. */
  readonly zone: string;
}

/** An item, and what it was read from. */
export interface Entry {
  readonly item: ScheduleItem;
  readonly event: CalendarEvent;
  readonly overrides: readonly Override[];
}

type Reading = Omit<ScheduleItem, 'number' | 'uid' | 'title'> & { readonly overrides?: readonly Override[] };

function occurrenceOf(event: CalendarEvent): ScheduleItem['occurrence'] {
  const id = event.properties.first('RECURRENCE-ID');
  if (!id) return undefined;
  const named = event.moment(id);
  // Exchange names a day of an all-day series by its midnight in the organiser's zone.
  const timing = named.kind === 'local' && named.wall === midnightBefore(named.wall) && attempt(() => event.timing());
  const allDay = timing && !(timing instanceof Flaw) && timing.start.kind === 'date';
  return { recurrenceId: instantOf(allDay ? event.dateIn(timing.start, id) : named), andFuture: reachesFuture(id) };
}

function read(event: CalendarEvent, changes: readonly CalendarEvent[], window: Window): Reading {
  const { properties } = event;
  const occurrence = occurrenceOf(event);
  const timing = event.timing();
  if (!timing) throw new Flaw('no-end', 'It has no times: there is no DTSTART.');
  if (!occurrence && (changes.length > 0 || (properties.first('RRULE') ?? properties.first('RDATE')))) {
    return readSeries(event, timing, changes, window);
  }
  const sitting = sittingOf(timing, event.details());
  checkYears(sitting);
  if (!occurrence) return { sittings: [sitting] };
  return { sittings: [{ ...sitting, recurrenceId: occurrence.recurrenceId, overridden: true }], occurrence };
}

function ifReadable<T>(get: () => T): T | undefined {
  const value = attempt(get);
  return value instanceof Flaw ? undefined : value;
}

function flawed(event: CalendarEvent, { code, message }: Flaw): Reading {
  const occurrence = ifReadable(() => occurrenceOf(event));
  return { sittings: [], flaw: { code, detail: message }, ...(occurrence && { occurrence }) };
}

function entryOf(event: CalendarEvent, reading: Reading | Flaw): Entry {
  const { overrides = [], ...rest } = reading instanceof Flaw ? flawed(event, reading) : reading;
  const uid = ifReadable(() => event.properties.text('UID'));
  const title = ifReadable(() => event.properties.text('SUMMARY')) ?? '';
  return { item: { number: event.component.number, title, ...(uid && { uid }), ...rest }, event, overrides };
}

/** In the file's order. An override comes with its series, unless it has none, or has a flaw of its own to report. */
export function* entriesOf(unfolded: string, options: ReadingOptions): Generator<Entry> {
  const { zones, overridesOf, inSeries } = outlineOf(unfolded, options.zone);
  for (const component of componentsOf(unfolded)) {
    if (component.name !== 'VEVENT') continue;
    const event = new CalendarEvent(component, zones);
    if (inSeries.has(component.number)) {
      const flaw = attempt(() => checkOverride(event));
      if (flaw) yield entryOf(event, flaw);
    } else {
      const changes = (overridesOf.get(component.number) ?? []).map((change) => new CalendarEvent(change, zones));
      yield entryOf(
        event,
        attempt(() => read(event, changes, options)),
      );
    }
  }
}
