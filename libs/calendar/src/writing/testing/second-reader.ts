import ical, { type ParameterValue, type VEvent } from 'node-ical';

// It leaves an old Temporal behind, which knows no change of the clocks far ahead. Ours would take that for a native one.
Reflect.deleteProperty(globalThis, 'Temporal');

// node-ical shares no code with ical.js, which writes the calendars.

export interface Occurrence {
  readonly start: number;
  readonly end: number;
  readonly title: string | undefined;
  readonly location: string | undefined;
  readonly status: string | undefined;
}

/** Made at each use, as a test that sets the clock has a Date of its own. */
const ever = () => ({ from: new Date('2000-01-01'), to: new Date('2200-01-01') });

export const textOf = (value: ParameterValue | undefined): string | undefined =>
  typeof value === 'object' ? value.val : value;

/** One for each UID, with its overrides inside it. */
export const eventsIn = (text: string): VEvent[] =>
  Object.values(ical.sync.parseICS(text)).filter((each) => each?.type === 'VEVENT');

export function occurrencesOf(events: Iterable<VEvent>): Occurrence[] {
  return [...events]
    .flatMap((event) => ical.expandRecurringEvent(event, ever()))
    .map(({ start, end, event: { summary, location, status } }) => {
      return { start: start.getTime(), end: end.getTime(), title: textOf(summary), location: textOf(location), status };
    })
    .toSorted((a, b) => a.start - b.start);
}
