import type { Instant } from '@roomlog/contracts';
import ICAL from 'ical.js';
import { Temporal } from 'temporal-polyfill';

// It does not count the space that begins a folded line, and a line may have 75 bytes.
ICAL.foldLength = 74;

/** Told of no properties, ical.js writes each value as it is given, and adds no VALUE that some readers trip over. */
const DESIGN = { ...ICAL.design.icalendar, property: {} };

/** Most lines are these, and a large feed is written much sooner if they go past ical.js. */
const NEEDS_NO_FOLD = /^[ -~]{0,74}$/;
const NEEDS_NO_ESCAPE = /^[\w .:@/-]+$/;

export type Parameters = Readonly<Record<string, string | undefined>>;

/** ical.js escapes a line feed, and would let any other control character through. Some readers break at U+2028. */
function printable(text: string): string {
  return text.replaceAll(/\r\n?|[\u2028\u2029]/g, '\n').replaceAll(/[^\P{Cc}\n\t]/gu, '');
}

/** Folded, and with its CRLF. Nothing, without a value. */
export function line(name: string, value: string | number | undefined, parameters?: Parameters): string {
  if (value === undefined) return '';
  const plain = `${name.toUpperCase()}:${value}`;
  if (!parameters && NEEDS_NO_FOLD.test(plain)) return `${plain}\r\n`;
  const given = Object.entries(parameters ?? {}).flatMap(([key, text]) =>
    text ? [[key, printable(text)] as const] : [],
  );
  const property = [name, Object.fromEntries(given), 'unknown', String(value).replaceAll(/[^\P{Cc}\t]/gu, '')];
  return `${ICAL.stringify.property(property, DESIGN, false)}\r\n`;
}

export function textLine(name: string, text: string | undefined): string {
  if (!text) return '';
  return line(name, NEEDS_NO_ESCAPE.test(text) ? text : ICAL.stringify.value(printable(text), 'text', DESIGN, false));
}

export const compact = (isoTime: string): string => isoTime.slice(0, 19).replaceAll(/[-:]/g, '');

export const inUtc = (instant: Instant): string => `${compact(new Date(instant).toISOString())}Z`;

export const zoned = (instant: Instant, zone: string): Temporal.ZonedDateTime =>
  Temporal.Instant.fromEpochMilliseconds(instant).toZonedDateTimeISO(zone);

/** In UTC without a zone, and where the zone's clocks show that time for the second time. */
export function timeLine(name: string, instant: Instant | undefined, zone?: string, more?: Parameters): string {
  if (instant === undefined) return '';
  const local = zone ? zoned(instant, zone).toPlainDateTime() : undefined;
  return zone && local?.toZonedDateTime(zone).epochMilliseconds === instant
    ? line(name, compact(local.toString()), { ...more, tzid: zone })
    : line(name, inUtc(instant), more);
}

export function dateLine(name: string, instant: Instant | undefined, zone: string, more?: Parameters): string {
  if (instant === undefined) return '';
  return line(name, compact(zoned(instant, zone).toPlainDate().toString()), { ...more, value: 'DATE' });
}

export const component = (name: string, lines: readonly string[]): string =>
  line('begin', name) + lines.join('') + line('end', name);
