import type { Conference } from '../conference.js';
import { anOffer, dice, MINUTE, minutes, plainRooms, range } from './conferences.js';

export interface Planting {
  readonly sessions: number;
  readonly rooms: number;
  readonly slots: number;
  readonly candidates: number;
}

const SEATS = [20, 40, 60, 100, 200];

/** Made from a full timetable, so all of it can be placed. A session has a speaker of three, and a track of ten. */
export function planted(seed: number, { sessions, rooms, slots, candidates }: Planting): Conference {
  const { below, shuffled, some } = dice(seed);
  const timetable = some(sessions, rooms * slots).map((cell) => ({
    room: cell % rooms,
    slot: Math.floor(cell / rooms),
  }));
  const groupsOf = (size: number) => {
    const groups: number[][] = [];
    let group = new Map<number, number>();
    for (const [session, { slot }] of shuffled([...timetable.entries()])) {
      if (!group.has(slot)) group.set(slot, session);
      if (group.size < Math.min(size, slots)) continue;
      groups.push([...group.values()]);
      group = new Map();
    }
    return groups;
  };
  const offers = range(rooms).map((room) =>
    anOffer(room, { seats: SEATS[room % SEATS.length] ?? 0, setup: 5 * MINUTE, teardown: 5 * MINUTE }),
  );
  return {
    rooms: plainRooms(rooms),
    slots: range(slots).map((hour) => minutes(60 * hour, 60 * hour + 50)),
    kinds: SEATS.map((people) => ({ offers: offers.filter(({ seats }) => seats >= people) })),
    sessions: timetable.map(({ room, slot }) => {
      const others = some(candidates, slots).filter((other) => other !== slot);
      return {
        kind: room % SEATS.length,
        slots: others.slice(0, candidates - 1).toSpliced(below(candidates), 0, slot),
      };
    }),
    apart: [...groupsOf(3), ...groupsOf(10)],
  };
}
