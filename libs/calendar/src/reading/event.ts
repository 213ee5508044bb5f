import { LAST_INSTANT, type Instant, type Period } from '@roomlog/contracts';
import { DAY, midnightBefore } from '@roomlog/domain';
import type { Sitting } from '../schedule.js';
import { quoted } from '../text.js';
import { UTC, type Clock } from './clock.js';
import type { Component } from './components.js';
import { attempt, Flaw } from './flaw.js';
import { Properties, type Property } from './properties.js';
import { readDuration, readTime, spanOf, type Length, type WrittenTime } from './written-time.js';
import type { Zones } from './zones.js';

export interface Moment extends WrittenTime {
  readonly clock: Clock;
}

export interface Timing {
  readonly start: Moment;
  readonly length: Length;
}

export type Details = Pick<Sitting, 'room' | 'title' | 'note' | 'status' | 'private' | 'roomlog'>;

export function instantOf({ wall, clock }: Moment): Instant {
  return clock.instantAt(wall);
}

export function periodOf({ start, length }: Timing): Period {
  const instant = instantOf(start);
  const daysLater = length.days === 0 ? instant : start.clock.instantAt(start.wall + length.days * DAY);
  return { start: instant, end: daysLater + length.exact };
}

export function sittingOf(timing: Timing, details: Details): Sitting {
  const { start, end } = periodOf(timing);
  return timing.start.kind === 'date' ? { start, end, ...details, allDay: true } : { start, end, ...details };
}

export function checkYears({ start, end }: Period): void {
  if (start < 0 || end > LAST_INSTANT) throw new Flaw('unreadable', 'It does not lie within the years 1970 to 2999.');
}

/** One VEVENT. Whatever is asked of it may throw a Flaw. */
export class CalendarEvent {
  readonly properties: Properties;

  constructor(
    readonly component: Component,
    private readonly zones: Zones,
  ) {
    this.properties = new Properties(component.text);
  }

  get sequence(): number {
    const written = attempt(() => this.properties.text('SEQUENCE'));
    return typeof written === 'string' && /^\d{1,15}$/.test(written) ? Number(written) : 0;
  }

  get status(): Sitting['status'] {
    const written = this.properties.text('STATUS')?.toUpperCase();
    if (written === 'CANCELLED' || this.component.calendar.method === 'CANCEL') return 'cancelled';
    return written === 'TENTATIVE' ? 'tentative' : 'confirmed';
  }

  /** @param series gives an override the room, title and privacy of which it says nothing */
  details(series?: Details): Details {
    const { properties } = this;
    const note = properties.text('DESCRIPTION');
    const roomlog = properties.ours();
    // RFC 5545 (3.8.1.3) has a class that is not understood treated as private.
    const access = properties.text('CLASS')?.toUpperCase();
    return {
      room: properties.text('LOCATION') ?? series?.room ?? '',
      title: properties.text('SUMMARY') ?? series?.title ?? '',
      status: series?.status === 'cancelled' ? 'cancelled' : this.status,
      ...(note && { note }),
      ...((access ? access !== 'PUBLIC' : series?.private) && { private: true }),
      ...(roomlog && { roomlog }),
    };
  }

  /** @param floating the clock for a time that names none */
  moment(property: Property, floating = this.zones.hotel): Moment {
    const { wall, kind } = readTime(property);
    const { tzid } = property.parameters;
    if (kind === 'local')
      return { wall, kind, clock: tzid ? this.zones.clock(tzid, this.component.calendar) : floating };
    return { wall, kind, clock: kind === 'utc' ? UTC : this.zones.hotel };
  }

  /** A date of the series that begins at `first`, on that one's clock. Programs name those in any form. */
  dateIn(first: Moment, property: Property): Moment {
    const { wall, kind, clock } = this.moment(property, first.clock);
    if (kind === 'date') return { ...first, wall: wall + first.wall - midnightBefore(first.wall) };
    if (first.kind !== 'date') {
      return { ...first, wall: clock === first.clock ? wall : first.clock.wallAt(clock.instantAt(wall)) };
    }
    // In UTC it stands for the writer's midnight, which may be some hours from the hotel's.
    return { ...first, wall: midnightBefore(kind === 'utc' ? first.clock.wallAt(wall) + DAY / 2 : wall) };
  }

  /** Undefined without a DTSTART. @param usual the length if it gives none */
  timing(usual?: Length): Timing | undefined {
    if (!this.component.ended)
      throw new Flaw('unreadable', 'It has no END:VEVENT, so the file may have been cut short.');
    const written = this.properties.first('DTSTART');
    if (!written) return undefined;
    const start = this.moment(written);
    const end = this.properties.first('DTEND');
    const duration = end ? undefined : this.properties.first('DURATION');
    const length = end ? this.lengthTo(end, start) : duration && readDuration(duration);
    if (length && spanOf(length) > 0) return { start, length };
    if (start.kind === 'date') return { start, length: { days: 1, exact: 0 } };
    if (length) throw new Flaw('no-end', 'It ends at the moment that it starts.');
    if (usual) return { start, length: usual };
    throw new Flaw('no-end', 'It has no end: neither a DTEND nor a DURATION.');
  }

  lengthTo(property: Property, start: Moment): Length {
    const end = this.moment(property, start.clock);
    const length =
      start.kind === 'date' && end.kind === 'date'
        ? { days: (end.wall - start.wall) / DAY, exact: 0 }
        : { days: 0, exact: instantOf(end) - instantOf(start) };
    if (spanOf(length) >= 0) return length;
    throw new Flaw('unreadable', `It ends before it starts: ${property.name} is ${quoted(property.value)}.`);
  }
}
