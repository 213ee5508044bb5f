import type { Plan } from './plan.js';
import type { Spot, Talk, Venue } from './programme.js';

const LONGEST_CHAIN = 30;

export interface Search {
  readonly plan: Plan;
  readonly random: () => number;
  /** The plan's count of steps at which to stop. */
  readonly until: number;
}

interface Push extends Spot {
  readonly displaced: readonly Talk[];
  readonly cost: number;
}

/**
 * Places waiting sessions in `venues` by displacing others, which are placed in their turn. It gives up after
 * `patience` chains in a row that gain nothing, and takes those back. True if nobody is left waiting.
 */
export function repair(search: Search, waiting: readonly Talk[], venues: readonly Venue[], patience: number): boolean {
  const { plan, until } = search;
  const allowed = new Uint8Array(plan.venues.length);
  for (const { index } of venues) allowed[index] = 1;
  const queue = [...waiting];
  const turns = new Map<Talk, number>();
  let gained = plan.mark();
  for (let futile = 0; futile < patience && plan.steps < until; futile++) {
    const talk = queue.shift();
    if (!talk) break;
    const left = chain(search, talk, allowed, turns);
    if (left) queue.push(left);
    else [gained, futile] = [plan.mark(), -1];
  }
  plan.backTo(gained);
  return queue.length === 0;
}

/** Gives the one session that is out at the end, if any. That it may be another lets one long make way for two short. */
function chain(search: Search, first: Talk, allowed: Uint8Array, turns: Map<Talk, number>): Talk | undefined {
  const { plan, until } = search;
  const out = [first];
  let level = { mark: plan.mark(), left: first };
  for (let link = 0; link < LONGEST_CHAIN && plan.steps < until; link++) {
    const talk = out.pop() as Talk;
    const push = cheapestPush(search, talk, allowed, turns);
    if (!push) break;
    for (const other of push.displaced) plan.move(other, undefined);
    plan.move(talk, { opening: push.opening, seating: push.seating });
    turns.set(talk, (turns.get(talk) ?? 0) + 1);
    out.push(...push.displaced);
    if (!out[0]) return undefined;
    if (out.length === 1) level = { mark: plan.mark(), left: out[0] };
  }
  plan.backTo(level.mark);
  return level.left;
}

function cheapestPush(search: Search, talk: Talk, allowed: Uint8Array, turns: Map<Talk, number>): Push | undefined {
  const { plan, random } = search;
  // Who has had a turn is dearer, or a chain would go in circles. Who has many choices is cheaper.
  const add = (sum: number, other: Talk): number =>
    sum + 1 + (turns.get(other) ?? 0) + talk.choices / (talk.choices + other.choices);
  let best: Push | undefined;
  for (const opening of talk.openings) {
    const displaced = plan.displacedByTime(talk, opening.slot);
    if (!displaced) continue;
    const byTime = displaced.length;
    const least = displaced.reduce(add, 0);
    for (const seating of opening.seatings) {
      if (best && best.cost <= least) break;
      if (!allowed[seating.venue.index]) {
        plan.steps++;
        continue;
      }
      plan.collectFromRoom(seating, opening.slot, displaced);
      if (displaced.length === 0) return { opening, seating, displaced, cost: 0 };
      const cost = displaced.reduce(add, random());
      if (!best || cost < best.cost) best = { opening, seating, displaced: [...displaced], cost };
      while (displaced.length > byTime) displaced.pop();
    }
  }
  return best;
}
