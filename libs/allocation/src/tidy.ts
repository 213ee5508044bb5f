import { bestSpot } from './best-spot.js';
import type { Plan } from './plan.js';
import type { Spot, Talk, Venue } from './programme.js';
import type { Search } from './repair.js';

/** Brings sessions to closer fits and earlier slots, without unplacing one or using more rooms. */
export function tidy({ plan, until }: Search): void {
  for (let moved = true; moved;) {
    moved = false;
    for (const venue of plan.inUse()) if (plan.steps < until && exchange(plan, venue)) moved = true;
    for (const talk of plan.talks) if (plan.steps < until && resettle(plan, talk)) moved = true;
  }
}

function resettle(plan: Plan, talk: Talk): boolean {
  if (!talk.spot) return false;
  const [mark, score] = [plan.mark(), plan.score()];
  plan.move(talk, undefined);
  plan.move(talk, bestSpot(plan, talk));
  if (plan.beats(score)) return true;
  plan.backTo(mark);
  return false;
}

/** Moves all that is in a room to a smaller one. One by one they would not go, as that takes a room more at first. */
function exchange(plan: Plan, venue: Venue): boolean {
  const spots = new Map([...venue.talks].map((talk) => [talk, talk.spot as Spot]));
  const [first] = spots.values();
  if (!first) return false;
  const smaller = first.opening.seatings.filter(
    ({ seats, venue: other }) => seats < first.seating.seats && other.talks.size === 0,
  );
  if (smaller.length === 0) return false;
  const before = plan.mark();
  for (const talk of spots.keys()) plan.move(talk, undefined);
  const lifted = plan.mark();
  for (const { venue: other } of smaller) {
    if ([...spots].every(([talk, spot]) => moveTo(plan, talk, spot, other))) return true;
    plan.backTo(lifted);
  }
  plan.backTo(before);
  return false;
}

function moveTo(plan: Plan, talk: Talk, { opening, seating: was }: Spot, venue: Venue): boolean {
  plan.steps += opening.seatings.length >> 3;
  const seating = opening.seatings.find((other) => other.venue === venue);
  if (!seating || seating.seats > was.seats || !plan.roomIsFree(seating, opening.slot)) return false;
  plan.move(talk, { opening, seating });
  return true;
}
