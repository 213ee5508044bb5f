import type { Instant } from '@roomlog/contracts';
import { DAY } from '@roomlog/domain';
import {
  checkYears,
  instantOf,
  periodOf,
  type CalendarEvent,
  type Details,
  type Moment,
  type Timing,
} from './event.js';
import { attempt, Flaw } from './flaw.js';
import type { Property } from './properties.js';
import type { Length } from './written-time.js';

/** A VEVENT with a RECURRENCE-ID, as its series sees it. */
export interface Override {
  readonly event: CalendarEvent;
  /** Where the rule put the date. */
  readonly planned: Moment;
  readonly recurrenceId: Instant;
  readonly andFuture: boolean;
  /** Absent if it has a flaw: the date has changed, but who knows how. */
  readonly becomes?: { readonly timing: Timing; readonly details: Details };
}

export function reachesFuture({ parameters }: Property): boolean {
  return parameters.range?.toUpperCase() === 'THISANDFUTURE';
}

function ownTiming(event: CalendarEvent, usual: Length): Timing | undefined {
  const timing = event.timing(usual);
  if (timing) checkYears(periodOf(timing));
  return timing;
}

/** Throws the flaw for which its series would leave it out, and needs no series to find it. */
export function checkOverride(event: CalendarEvent): void {
  for (const id of event.properties.all('RECURRENCE-ID')) event.moment(id);
  ownTiming(event, { days: 0, exact: 0 });
  event.details();
}

function readOverride(event: CalendarEvent, series: Timing, details: Details): Override | undefined {
  const id = event.properties.first('RECURRENCE-ID');
  if (!id) return undefined;
  const planned = event.dateIn(series.start, id);
  const becomes = attempt(() => ({
    timing: ownTiming(event, series.length) ?? { start: planned, length: series.length },
    details: event.details(details),
  }));
  const override = { event, planned, recurrenceId: instantOf(planned), andFuture: reachesFuture(id) };
  return becomes instanceof Flaw ? override : { ...override, becomes };
}

/** In order of date. Where a date has several, those with a lower SEQUENCE are out of date. */
export function readOverrides(events: readonly CalendarEvent[], series: Timing, details: Details): Override[] {
  const newest = new Map<Instant, number>();
  const overrides = events.flatMap((event) => {
    const override = attempt(() => readOverride(event, series, details));
    if (!override || override instanceof Flaw) return [];
    newest.set(override.recurrenceId, Math.max(event.sequence, newest.get(override.recurrenceId) ?? 0));
    return override;
  });
  return overrides
    .filter(({ event, recurrenceId }) => event.sequence === newest.get(recurrenceId))
    .toSorted((a, b) => a.recurrenceId - b.recurrenceId);
}

/** Where an override with RANGE=THISANDFUTURE puts a later date: as far along the series' clock as it went itself. */
export function movedLike(planned: Moment, { start, length }: Timing, later: Moment): Timing {
  const gap = later.wall - planned.wall;
  if (start.kind === 'date') return { start: { ...start, wall: start.wall + Math.round(gap / DAY) * DAY }, length };
  return { start: { ...start, clock: later.clock, wall: later.clock.wallAt(instantOf(start)) + gap }, length };
}
