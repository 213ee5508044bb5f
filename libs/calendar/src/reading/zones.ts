import windowsZones from 'node-ical/windowsZones.json' with { type: 'json' };
import { Temporal } from 'temporal-polyfill';
import { quoted } from '../text.js';
import { clockOf, type Clock } from './clock.js';
import type { Calendar, Component } from './components.js';
import { definedClock } from './defined-zone.js';
import { attempt, Flaw } from './flaw.js';
import { Properties, unescape } from './properties.js';

/** Older versions of Windows write "(GMT+01:00)" where newer ones write "(UTC+01:00)". */
const keyOf = (name: string): string => name.toLowerCase().replace(/^\(gmt/, '(utc');

/** CLDR's table of the names that Windows gives zones, and the ones that it displays. */
const WINDOWS = new Map(Object.entries(windowsZones).map(([name, { iana }]) => [keyOf(name), iana[0]]));

function knownClock(name: string): Clock | undefined {
  try {
    return clockOf(new Temporal.ZonedDateTime(0n, WINDOWS.get(keyOf(name)) ?? name).timeZoneId);
  } catch {
    return undefined;
  }
}

/** Finds the clock for a TZID. */
export class Zones {
  readonly hotel: Clock;
  readonly #definitions = new Map<string, string>();
  readonly #known = new Map<string, Clock | undefined>();
  /** By their text, as files that were joined repeat them. */
  readonly #defined = new Map<string, Clock | Flaw>();

  constructor(hotelZone: string) {
    this.hotel = clockOf(hotelZone);
  }

  define({ calendar, text }: Component): void {
    const name = attempt(() => new Properties(text).text('TZID'));
    if (typeof name === 'string') this.#definitions.set(`${calendar.number} ${name}`, text);
  }

  /** The database comes first, as a VTIMEZONE often holds only the rules of the year in which it was written. */
  clock(tzid: string, calendar: Calendar): Clock {
    if (!this.#known.has(tzid)) this.#known.set(tzid, knownClock(unescape(tzid)));
    const known = this.#known.get(tzid);
    // To the database "EST" has no summer time, but to most who write it, it does.
    if (known && !/^[A-Z]{3}$/.test(tzid)) return known;

    const name = unescape(tzid);
    const definition = this.#definitions.get(`${calendar.number} ${name}`);
    if (definition === undefined) {
      if (known) return known;
      throw new Flaw('unknown-zone', `The time zone ${quoted(name)} is not known, and the file does not define it.`);
    }
    const clock = this.#defined.get(definition) ?? attempt(() => definedClock(definition));
    this.#defined.set(definition, clock);
    if (!(clock instanceof Flaw)) return clock;
    throw new Flaw('unknown-zone', `The file's time zone ${quoted(name)} cannot be read. ${clock.message}`);
  }
}
