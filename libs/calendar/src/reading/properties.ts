import ICAL from 'ical.js';
import { quoted } from '../text.js';
import { Flaw } from './flaw.js';

/** Told of no types, ical.js leaves values as they are written. Its own would pass "2031-05-06" as some other date. */
const AS_WRITTEN = { name: 'ical', value: {}, param: {}, property: {}, propertyGroups: false };
const TEXT = (ICAL.design.icalendar.value as { text: { fromICAL(value: string): string } }).text;
const OURS = 'X-ROOMLOG-';

/** The time that ical.js takes grows with the square of a line's parameters. */
const LONG_LINE = 10_000;
const FEW_PARAMETERS = /^[^";:]*(?:;[^";:]*(?:"[^"]*"[^";:]*){0,100}){0,100}:/;

export interface Property {
  readonly name: string;
  /** By their names in lower case. */
  readonly parameters: Readonly<Record<string, string | undefined>>;
  /** Trimmed, but still escaped. */
  readonly value: string;
}

export function unescape(value: string): string {
  return TEXT.fromICAL(value).trim();
}

function parse(name: string, line: string): Property {
  try {
    if (line.length > LONG_LINE && !FEW_PARAMETERS.test(line)) throw new RangeError('Too many parameters');
    const parsed = ICAL.parse.property(line, AS_WRITTEN) as [string, Property['parameters'], string, string];
    return { name, parameters: parsed[1], value: parsed[3].trim() };
  } catch {
    throw new Flaw('unreadable', `The line ${quoted(line.trim())} is not of the form NAME;PARAMETER=…:VALUE.`);
  }
}

/** A component's own lines, without those of its alarms. Only those that are asked for are parsed, or can be at fault. */
export class Properties {
  readonly #lines = new Map<string, string[]>();

  constructor(text: string) {
    let depth = 0;
    for (const line of text.split('\n')) {
      const nameEnd = line.search(/[;:]/);
      if (nameEnd < 1) continue;
      const name = line.slice(0, nameEnd).toUpperCase();
      if (name === 'BEGIN' && /^BEGIN:[\w-]+\s*$/i.test(line)) depth++;
      else if (depth > 0) depth -= name === 'END' ? 1 : 0;
      else if (!this.#lines.get(name)?.push(line)) this.#lines.set(name, [line]);
    }
  }

  /** Those that have a value. */
  all(name: string): Property[] {
    const lines = this.#lines.get(name);
    return lines ? lines.map((line) => parse(name, line)).filter(({ value }) => value !== '') : [];
  }

  first(name: string): Property | undefined {
    return this.all(name)[0];
  }

  /** One property for each value of every list. */
  listed(name: string): Property[] {
    return this.all(name).flatMap((property) => {
      const values = property.value.split(',').map((value) => value.trim());
      return values.filter(Boolean).map((value) => ({ ...property, value }));
    });
  }

  /** Empty if it is there without a value. */
  text(name: string): string | undefined {
    const line = this.#lines.get(name)?.[0];
    return line === undefined ? undefined : unescape(parse(name, line).value);
  }

  /** What our own exports add. */
  ours(): Record<string, string> | undefined {
    const names = [...this.#lines.keys()].filter((name) => name.startsWith(OURS));
    if (names.length === 0) return undefined;
    return Object.fromEntries(names.map((name) => [name.slice(OURS.length).toLowerCase(), this.text(name) ?? '']));
  }
}
