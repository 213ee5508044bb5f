import type { Plan } from './plan.js';
import type { Opening, Seating, Spot, Talk } from './programme.js';

/** The free spot for an unplaced session: in a room already in use, then the closest fit, then its earliest slot. */
export function bestSpot(plan: Plan, talk: Talk): Spot | undefined {
  const openings = talk.openings.filter(({ fullAt, slot }) => fullAt !== plan.lifts && plan.timeSuits(talk, slot));
  const spot = (plan.savesRooms ? closestFit(plan, openings, true) : undefined) ?? closestFit(plan, openings, false);
  if (!spot) for (const opening of openings) opening.fullAt = plan.lifts;
  return spot;
}

function closestFit(plan: Plan, openings: readonly Opening[], inUse: boolean): Spot | undefined {
  let best: Spot | undefined;
  for (const opening of openings) {
    for (const seating of opening.seatings) {
      if (best && seating.seats >= best.seating.seats + (best.opening === opening ? 1 : 0)) break;
      plan.steps++;
      if ((plan.savesRooms && seating.venue.talks.size > 0) !== inUse || !plan.roomIsFree(seating, opening.slot))
        continue;
      if (best?.opening === opening && idleBefore(opening, seating) >= idleBefore(opening, best.seating)) continue;
      best = { opening, seating };
    }
  }
  return best;
}

/** Of equal rooms, the one that was left last is taken, which keeps the longer gaps for the longer sessions. */
function idleBefore({ slot }: Opening, { venue, setup }: Seating): number {
  return venue.diaries[0]?.idleBefore(slot.start - setup) ?? Infinity;
}
