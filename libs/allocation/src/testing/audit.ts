import type { Conference, Placed, Slot } from '../conference.js';

// The rules once more, as plainly as can be, and sharing no code with the allocator.

const overlap = (a: Slot, b: Slot) => a.start < b.end && b.start < a.end;
const slotOf = ({ slots }: Conference, { slot }: Placed) => slots[slot]!;

function offerOf({ kinds, sessions }: Conference, { session, room }: Placed) {
  return kinds[sessions[session]!.kind]!.offers.find((offer) => offer.room === room)!;
}

export function spotsOf({ kinds, sessions }: Conference, session: number): Placed[] {
  const { kind, slots } = sessions[session]!;
  const { offers, refused } = kinds[kind]!;
  return slots.flatMap((slot) =>
    offers.filter(({ room }) => !refused?.get(slot)?.includes(room)).map(({ room }) => ({ session, slot, room })),
  );
}

export function shareRoom(conference: Conference, a: Placed, b: Placed): boolean {
  const floor = ({ room }: Placed) => conference.rooms[room]!.sections ?? [conference.rooms[room]!.id];
  const buffered = (placed: Placed) => ({
    start: slotOf(conference, placed).start - offerOf(conference, placed).setup,
    end: slotOf(conference, placed).end + offerOf(conference, placed).teardown,
  });
  return floor(a).some((id) => floor(b).includes(id)) && overlap(buffered(a), buffered(b));
}

export function coincide(conference: Conference, a: Placed, b: Placed): boolean {
  if (!overlap(slotOf(conference, a), slotOf(conference, b))) return false;
  return (conference.apart ?? []).some((group) => group.includes(a.session) && group.includes(b.session));
}

export function lacks(conference: Conference, others: readonly Placed[], placed: Placed): string[] {
  const own = slotOf(conference, placed);
  const needs = ({ session }: Placed) => conference.sessions[session]!.equipment ?? [];
  return needs(placed)
    .map(({ id }) => id)
    .filter((id) => {
      const { count: stock = 0, used = [] } = conference.stock?.find((item) => item.id === id) ?? {};
      const taken = [...others, placed].flatMap((one) =>
        needs(one).flatMap((need) => (need.id === id ? [{ ...slotOf(conference, one), count: need.count }] : [])),
      );
      const uses = [...used, ...taken].filter((use) => overlap(use, own));
      const at = (time: number) =>
        uses.reduce((sum, { start, end, count }) => sum + (start <= time && time < end ? count : 0), 0);
      return uses.some(({ start }) => at(start) > stock);
    });
}

export function fits(conference: Conference, others: readonly Placed[], placed: Placed): boolean {
  const clash = others.some((other) => shareRoom(conference, other, placed) || coincide(conference, other, placed));
  return !clash && lacks(conference, others, placed).length === 0;
}

export function breaches(conference: Conference, placed: readonly Placed[]): Placed[] {
  return placed.filter((one, index) => {
    const offered = spotsOf(conference, one.session).some(({ slot, room }) => slot === one.slot && room === one.room);
    return !offered || !fits(conference, placed.slice(0, index), one);
  });
}

/** The goals in their order. Less is better. */
export function scoreOf(conference: Conference, placed: readonly Placed[]): number[] {
  return [
    conference.sessions.length - placed.length,
    new Set(placed.map(({ room }) => room)).size,
    placed.reduce((sum, one) => sum + offerOf(conference, one).seats, 0),
    placed.reduce((sum, { session, slot }) => sum + conference.sessions[session]!.slots.indexOf(slot), 0),
  ];
}

/** By trying everything. */
export function bestScore(conference: Conference, placed: readonly Placed[] = [], session = 0): number[] {
  if (session === conference.sessions.length) return scoreOf(conference, placed);
  return spotsOf(conference, session)
    .filter((spot) => fits(conference, placed, spot))
    .map((spot) => bestScore(conference, [...placed, spot], session + 1))
    .reduce(better, bestScore(conference, placed, session + 1));
}

function better(a: number[], b: number[]): number[] {
  const goal = a.findIndex((value, index) => value !== b[index]);
  return goal >= 0 && b[goal]! < a[goal]! ? b : a;
}
