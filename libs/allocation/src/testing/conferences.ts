import type { Conference, Offer, Slot } from '../conference.js';
import { seeded } from '../seeded.js';

export const MINUTE = 60_000;
const MORNING = Date.UTC(2031, 4, 1, 9);

export const range = (length: number) => Array.from({ length }, (_, index) => index);
export const minutes = (from: number, to: number): Slot => ({
  start: MORNING + from * MINUTE,
  end: MORNING + to * MINUTE,
});
export const anOffer = (room: number, more?: Partial<Offer>): Offer => ({
  room,
  seats: 50,
  setup: 0,
  teardown: 0,
  ...more,
});
export const plainRooms = (count: number) => range(count).map((room) => ({ id: `room-${room}` }));

export function dice(seed: number) {
  const random = seeded(seed);
  const below = (limit: number) => Math.floor(random() * limit);
  const shuffled = <T>(items: readonly T[]) =>
    items
      .map((item) => ({ item, key: random() }))
      .toSorted((a, b) => a.key - b.key)
      .map(({ item }) => item);
  return { below, shuffled, some: (count: number, of: number) => shuffled(range(of)).slice(0, count) };
}

export function atFixedTimes(periods: readonly Slot[], rooms: number, buffers?: Partial<Offer>): Conference {
  return {
    rooms: plainRooms(rooms),
    slots: periods,
    kinds: [{ offers: range(rooms).map((room) => anOffer(room, buffers)) }],
    sessions: periods.map((_, slot) => ({ kind: 0, slots: [slot] })),
  };
}

export function peakOf(periods: readonly Slot[]): number {
  const during = (time: number) => periods.filter(({ start, end }) => start <= time && time < end).length;
  return Math.max(0, ...periods.map(({ start }) => during(start)));
}

/** Has some of everything: halls, buffers, overlapping slots, refusals, groups and equipment. */
export function tangled(seed: number, size: { sessions: number; rooms: number; slots: number }): Conference {
  const { below, some } = dice(seed);
  const rooms = plainRooms(size.rooms).map(({ id }, room) =>
    room > 1 && below(3) === 0 ? { id, sections: [`room-${below(2)}`, `absent-${below(2)}`] } : { id },
  );
  const seats = rooms.map(() => 20 * (1 + below(4)));
  const period = () => {
    const start = 30 * below(2 * size.slots);
    return minutes(start, start + 30 * (1 + below(3)));
  };
  const buffer = () => (below(3) === 0 ? 15 * MINUTE : 0);
  return {
    rooms,
    slots: range(size.slots).map(period),
    kinds: [20, 20, 40, 60].map((people) => ({
      offers: seats
        .map((count, room) => anOffer(room, { seats: count, setup: buffer(), teardown: buffer() }))
        .filter((offer) => offer.seats >= people),
      refused: new Map(range(size.slots).map((slot) => [slot, some(below(2), size.rooms)])),
    })),
    sessions: range(size.sessions).map(() => ({
      kind: below(4),
      slots: some(1 + below(3), size.slots),
      equipment: below(3) === 0 ? [{ id: 'projector', count: 1 + below(2) }] : [],
    })),
    apart: range(below(size.sessions / 2)).map(() => some(2 + below(2), size.sessions)),
    stock: [{ id: 'projector', count: 2 + below(2), used: range(2).map(() => ({ ...period(), count: 1 })) }],
  };
}
