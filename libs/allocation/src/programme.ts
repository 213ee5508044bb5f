import type { Conference, Kind, Session, Slot } from './conference.js';
import { Diary } from './diary.js';
import { Shelf } from './shelf.js';

/** A conference with references for its indexes, and with the diaries that a plan fills in. */
export interface Programme {
  readonly venues: readonly Venue[];
  readonly talks: readonly Talk[];
}

/** A room. */
export interface Venue {
  readonly index: number;
  /** Its own and those of its sections, so two rooms block each other if they share one. */
  readonly diaries: readonly Diary<Talk>[];
  readonly talks: Set<Talk>;
}

/** An offer. */
export interface Seating {
  readonly venue: Venue;
  readonly seats: number;
  readonly setup: number;
  readonly teardown: number;
}

/** A slot with the rooms that suit one kind in it, smallest first. Sessions of the kind share it. */
export interface Opening {
  readonly index: number;
  readonly slot: Slot;
  readonly seatings: readonly Seating[];
  /** The plan's count of lifts when all these rooms were last seen taken. They stay so until the next lift. */
  fullAt: number;
}

export interface Spot {
  readonly opening: Opening;
  readonly seating: Seating;
}

export interface Group {
  readonly talks: readonly Talk[];
  readonly diary: Diary<Talk>;
}

/** A session. */
export interface Talk {
  readonly index: number;
  /** Only those with a room. */
  readonly openings: readonly Opening[];
  readonly needs: readonly { readonly shelf: Shelf<Talk>; readonly count: number }[];
  readonly groups: Group[];
  /** How many spots it has in an empty plan. */
  readonly choices: number;
  spot: Spot | undefined;
}

export function programmeOf({ rooms, slots, kinds, sessions, apart = [], stock = [] }: Conference): Programme {
  if (!slots.every(({ start, end }) => start < end)) throw new RangeError('A slot must end after it starts');
  const diaryOf = remembered((_id: string) => new Diary<Talk>());
  const shelfOf = remembered(
    (id: string) => new Shelf<Talk>(stock.find((item) => item.id === id) ?? { id, count: 0 }, slots),
  );
  const venues = rooms.map(({ id, sections = [] }, index): Venue => {
    return { index, diaries: [...new Set([id, ...sections])].map(diaryOf), talks: new Set() };
  });
  const openingsByKind = kinds.map((kind) => openingsOf(kind, venues, slots));

  const talks = sessions.map((session, index): Talk => {
    const candidates = [...new Set(session.slots)].map(named(openingsByKind, session.kind, 'kind'));
    const openings = candidates.filter(({ seatings }) => seatings.length > 0);
    const choices = openings.reduce((sum, { seatings }) => sum + seatings.length, 0);
    const needs = [...countsOf(session)].map(([id, count]) => ({ shelf: shelfOf(id), count }));
    return { index, openings, needs, groups: [], choices, spot: undefined };
  });
  for (const members of apart) {
    const group: Group = {
      talks: [...new Set(members)].map((member) => named(talks, member, 'session')),
      diary: new Diary(),
    };
    for (const talk of group.talks) talk.groups.push(group);
  }
  return { venues, talks };
}

function openingsOf(kind: Kind, venues: readonly Venue[], slots: readonly Slot[]): (slot: number) => Opening {
  const all = kind.offers
    .map(({ room, seats, setup, teardown }) => ({ venue: named(venues, room, 'room'), seats, setup, teardown }))
    .toSorted((a, b) => a.seats - b.seats || a.venue.diaries.length - b.venue.diaries.length);
  return remembered((index) => {
    const refused = new Set(kind.refused?.get(index));
    const seatings = refused.size > 0 ? all.filter(({ venue }) => !refused.has(venue.index)) : all;
    return { index, slot: named(slots, index, 'slot'), seatings, fullAt: -1 };
  });
}

function countsOf({ equipment = [] }: Session): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { id, count } of equipment) if (count > 0) counts.set(id, (counts.get(id) ?? 0) + count);
  return counts;
}

function named<T>(list: readonly T[], index: number, what: string): T {
  const item = list[index];
  if (item === undefined) throw new RangeError(`There is no ${what} ${index}`);
  return item;
}

function remembered<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => {
    const value = made.get(key) ?? make(key);
    made.set(key, value);
    return value;
  };
}
