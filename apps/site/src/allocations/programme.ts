import type { Session } from '@roomlog/allocation';
import type { Conference, Instant, Period } from '@roomlog/contracts';
import { invalid } from '../http/problem.js';
import { parseTime } from '../time/hotel-time.js';

type Asked = Conference['sessions'][number];
type Times = NonNullable<Conference['slots']>;

/** What sessions that are alike need of a room, and every slot that one of them could take. */
export interface Need extends Pick<Asked, 'size' | 'layout' | 'amenities'> {
  readonly slots: Set<number>;
}

/** A conference, with each slot and each kind of session named once. */
export interface Programme {
  readonly slots: readonly Period[];
  readonly needs: readonly Need[];
  readonly sessions: readonly Session[];
  readonly apart: readonly (readonly number[])[];
}

class Numbered<Item> {
  readonly items: Item[] = [];
  readonly #numbers = new Map<string, number>();

  numberOf(key: string, item: Item): number {
    const number = this.#numbers.get(key) ?? this.items.push(item) - 1;
    this.#numbers.set(key, number);
    return number;
  }
}

export function programmeOf(conference: Conference, zone: string, now: Instant): Programme {
  const slots = new Numbered<Period>();
  const needs = new Numbered<Need>();
  const numbered = (times: Times, fieldOf: (index: number) => string): number[] => {
    const periods = times.map((each, index) => periodOf(each, zone, fieldOf(index)));
    // A manager may record the past, but is not offered it.
    const toCome = periods.filter(({ end }) => end > now);
    return (toCome.length > 0 ? toCome : periods).map((each) => slots.numberOf(`${each.start} ${each.end}`, each));
  };
  const shared = conference.slots && numbered(conference.slots, (index) => `slots.${index}`);

  const candidatesOf = ({ start, end, slots: own }: Asked, field: string): number[] => {
    if (start !== undefined && end !== undefined && !own) return numbered([{ start, end }], () => field);
    const candidates = own ? numbered(own, (index) => `${field}.slots.${index}`) : shared;
    if (candidates && start === undefined && end === undefined) return candidates;
    throw invalid({ field, message: "needs either a start and an end, or slots: its own or the conference's" });
  };
  const sessions = conference.sessions.map((session, index): Session => {
    const { size, layout, amenities, equipment } = session;
    const candidates = candidatesOf(session, `sessions.${index}`);
    const need = { size, layout, amenities, slots: new Set<number>() };
    const kind = needs.numberOf(JSON.stringify([size, layout, amenities?.toSorted() ?? []]), need);
    for (const slot of candidates) needs.items[kind]?.slots.add(slot);
    return { kind, slots: candidates, equipment };
  });
  return { slots: slots.items, needs: needs.items, sessions, apart: groupsOf(conference) };
}

function periodOf(times: Times[number], zone: string, field: string): Period {
  const [start, end] = [parseTime(times.start, zone, `${field}.start`), parseTime(times.end, zone, `${field}.end`)];
  if (end <= start) throw invalid({ field: `${field}.end`, message: 'must be after the start' });
  return { start, end };
}

function groupsOf({ sessions, apart = [] }: Conference): number[][] {
  const wrong = apart.findIndex(([one, other]) => one === other || Math.max(one, other) >= sessions.length);
  if (wrong >= 0)
    throw invalid({ field: `apart.${wrong}`, message: `must name two sessions, from 0 to ${sessions.length - 1}` });
  const people = new Numbered<number[]>();
  sessions.forEach((session, index) => {
    for (const name of session.people ?? [])
      people.items[people.numberOf(name.normalize().toLowerCase(), [])]?.push(index);
  });
  return [...people.items.filter(({ length }) => length > 1), ...apart];
}
