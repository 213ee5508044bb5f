import { componentsOf, type Component } from './components.js';
import { attempt } from './flaw.js';
import { Properties } from './properties.js';
import { Zones } from './zones.js';

const OVERRIDES = /\nRECURRENCE-ID(?:;[^\n]*)?: *\d/i;
const REPEATS = /\n(?:RRULE|RDATE)[;:][^\r\n]/i;

/** What must be known before the first event is read, as zones and overrides can be anywhere in a file. */
export interface Outline {
  readonly zones: Zones;
  /** By the number of their series. */
  readonly overridesOf: ReadonlyMap<number, readonly Component[]>;
  /** The numbers of all those. */
  readonly inSeries: ReadonlySet<number>;
}

function uidOf({ text }: Component): string | undefined {
  const uid = attempt(() => new Properties(/\nUID[;:][^\n]*/i.exec(text)?.[0] ?? '').text('UID'));
  return typeof uid === 'string' ? uid : undefined;
}

/** Where series share a UID, an override belongs to the last one before it, or else to the first. */
export function outlineOf(unfolded: string, hotelZone: string): Outline {
  const zones = new Zones(hotelZone);
  const overridesOf = new Map<number, Component[]>();
  const latestSeries = new Map<string, number>();
  const waiting = new Map<string, Component[]>();
  const hasOverrides = OVERRIDES.test(unfolded);

  for (const component of componentsOf(unfolded)) {
    if (component.name === 'VTIMEZONE') zones.define(component);
    if (component.name !== 'VEVENT' || !hasOverrides) continue;
    const overrides = OVERRIDES.test(component.text);
    const uid = overrides || REPEATS.test(component.text) ? uidOf(component) : undefined;
    if (!uid) continue;
    if (overrides) {
      const series = latestSeries.get(uid);
      const siblings = series === undefined ? waiting.get(uid) : overridesOf.get(series);
      if (siblings) siblings.push(component);
      else waiting.set(uid, [component]);
    } else {
      latestSeries.set(uid, component.number);
      overridesOf.set(component.number, waiting.get(uid) ?? []);
      waiting.delete(uid);
    }
  }
  return { zones, overridesOf, inSeries: new Set([...overridesOf.values()].flat().map(({ number }) => number)) };
}
