import type { Reason } from './conference.js';
import type { Plan } from './plan.js';
import type { Talk } from './programme.js';

const NAMED = 5;

/** For a session that has no free spot in the plan. */
export function explain(plan: Plan, talk: Talk): Reason[] {
  if (talk.openings.length === 0) return [{ reason: 'no-room-suits' }];
  const apart = { slots: [] as number[], talks: [] as Talk[] };
  const taken = { slots: [] as number[], talks: [] as Talk[] };
  const short = { slots: [] as number[], ids: new Set<string>() };

  for (const { index, slot, seatings } of talk.openings) {
    const lacking = talk.needs.filter(({ shelf, count }) => !shelf.has(slot, count));
    if (talk.groups.some(({ diary }) => !diary.isFree(slot.start, slot.end))) {
      apart.slots.push(index);
      if (apart.talks.length < NAMED) plan.collectFromGroups(talk, slot, apart.talks);
    } else if (lacking.length > 0) {
      short.slots.push(index);
      for (const { shelf } of lacking) short.ids.add(shelf.id);
    } else {
      taken.slots.push(index);
      for (const seating of seatings) {
        if (taken.talks.length >= NAMED) break;
        plan.collectFromRoom(seating, slot, taken.talks);
      }
    }
  }

  const reasons = [
    { reason: 'must-not-coincide', slots: apart.slots, sessions: someOf(apart.talks) },
    { reason: 'equipment-runs-out', slots: short.slots, equipment: [...short.ids] },
    { reason: 'rooms-taken', slots: taken.slots, sessions: someOf(taken.talks) },
  ] as const;
  return reasons.filter(({ slots }) => slots.length > 0);
}

function someOf(talks: readonly Talk[]): number[] {
  return talks
    .slice(0, NAMED)
    .map(({ index }) => index)
    .toSorted((a, b) => a - b);
}
