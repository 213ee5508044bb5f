import { bestSpot } from './best-spot.js';
import type { Talk } from './programme.js';
import type { Search } from './repair.js';

const TRIES_A_SESSION = 60;
const MOST_LIFTED = 6;

/** Lifts a few sessions at random and places them anew, which finds the gains that need several moves at once. */
export function reshuffle(search: Search): void {
  const { plan, random, until } = search;
  const talks = plan.talks.filter(({ choices }) => choices > 0);
  for (let tries = TRIES_A_SESSION * talks.length; tries > 0 && plan.steps < until; tries--) {
    const [mark, score] = [plan.mark(), plan.score()];
    const lifted = new Set(Array.from({ length: 1 + random() * MOST_LIFTED }, () => anyOf(talks, random)));
    for (const talk of lifted) plan.move(talk, undefined);
    const [first, ...others] = lifted;
    for (const talk of [...pushAnywhere(search, first as Talk), ...others]) plan.move(talk, bestSpot(plan, talk));
    if (!plan.beats(score)) plan.backTo(mark);
  }
}

/** Gives those who are left out by it. */
function pushAnywhere({ plan, random }: Search, talk: Talk): Talk[] {
  const opening = anyOf(talk.openings, random);
  const seating = anyOf(opening.seatings, random);
  const displaced = plan.displacedByTime(talk, opening.slot);
  if (!displaced) return [talk];
  plan.collectFromRoom(seating, opening.slot, displaced);
  for (const other of displaced) plan.move(other, undefined);
  plan.move(talk, { opening, seating });
  return displaced;
}

function anyOf<T>(items: readonly T[], random: () => number): T {
  return items[Math.floor(random() * items.length)] as T;
}
