import { bestSpot } from './best-spot.js';
import type { Slot } from './conference.js';
import { Heap } from './heap.js';
import type { Plan } from './plan.js';
import type { Opening, Talk } from './programme.js';

interface Turn {
  readonly talk: Talk;
  /** Those in which none of its groups has a session yet. */
  readonly openings: readonly Opening[];
  readonly choices: number;
  readonly degree: number;
  readonly end: number;
}

/**
 * Places the session with the fewest choices left, again and again: DSATUR, where each vertex has its own colours.
 *
 * DSATUR alone can waste a room on fixed times. So their ties go to the earliest end, and `bestSpot` gives the room that
 * was left last. In interchangeable rooms that is the greedy rule for intervals, which places as many as can be placed,
 * in as many rooms as the peak needs (Carlisle and Lloyd, "On the k-coloring of intervals", 1995).
 */
export function placeBySaturation(plan: Plan): void {
  const queue = new Heap<Turn>(
    (a, b) => a.choices - b.choices || b.degree - a.degree || a.end - b.end || a.talk.index - b.talk.index,
  );
  const turns = new Map<Talk, Turn>();
  const enqueue = (turn: Turn): void => {
    turns.set(turn.talk, turn);
    queue.push(turn);
  };
  for (const talk of plan.waiting()) enqueue(firstTurn(talk));

  for (let turn = queue.pop(); turn; turn = queue.pop()) {
    // A session is queued again whenever it loses choices, so its first turn to come is its newest.
    if (!turns.delete(turn.talk)) continue;
    const spot = bestSpot(plan, turn.talk);
    if (!spot) continue;
    plan.move(turn.talk, spot);
    for (const group of turn.talk.groups) {
      for (const neighbour of group.talks) {
        const before = turns.get(neighbour);
        const after = before && without(before, spot.opening.slot);
        if (after) enqueue(after);
      }
    }
  }
}

function firstTurn(talk: Talk): Turn {
  const { openings, choices, groups } = talk;
  const degree = openings.length > 1 ? groups.reduce((sum, { talks }) => sum + talks.length - 1, 0) : 0;
  const end = (openings[0]?.slot.end ?? 0) + (openings[0]?.seatings[0]?.teardown ?? 0);
  return { talk, openings, choices, degree, end };
}

/** Undefined if the slot takes nothing from it. */
function without(turn: Turn, taken: Slot): Turn | undefined {
  const isClear = ({ slot }: Opening): boolean => slot.end <= taken.start || taken.end <= slot.start;
  if (turn.openings.every(isClear)) return undefined;
  const openings = turn.openings.filter(isClear);
  return { ...turn, openings, choices: openings.reduce((sum, { seatings }) => sum + seatings.length, 0) };
}
