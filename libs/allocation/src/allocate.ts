import type { Allocation, Conference } from './conference.js';
import { placeBySaturation } from './dsatur.js';
import { explain } from './explain.js';
import { Plan } from './plan.js';
import { programmeOf } from './programme.js';
import { repair, type Search } from './repair.js';
import { reshuffle } from './reshuffle.js';
import { seeded } from './seeded.js';
import { tidy } from './tidy.js';
import { vacateRooms } from './vacate.js';

const PATIENCE_A_SESSION = 20;
const STEPS = { repair: 12e6, vacate: 8e6, reshuffle: 2e6, tidy: 12e6 };

/**
 * Aims, in this order, to place many sessions, to use few rooms, to fit them closely and to give them early candidates.
 * The same conference always gets the same answer. Throws if an index names nothing, or if a slot is empty.
 */
export function allocate(conference: Conference): Allocation {
  const plan = new Plan(programmeOf(conference), !conference.spread);
  const random = seeded(1);
  const within = (steps: number): Search => ({ plan, random, until: plan.steps + steps });

  placeBySaturation(plan);
  repair(within(STEPS.repair), plan.waiting(), plan.venues, PATIENCE_A_SESSION * plan.talks.length);
  if (plan.savesRooms) vacateRooms(within(STEPS.vacate));
  reshuffle(within(STEPS.reshuffle));
  tidy(within(STEPS.tidy));
  // The moves may have freed a spot, and no reason could be given for leaving it empty.
  placeBySaturation(plan);

  return {
    placed: plan.talks.flatMap(({ index, spot }) =>
      spot ? [{ session: index, slot: spot.opening.index, room: spot.seating.venue.index }] : [],
    ),
    unplaced: plan.talks.flatMap((talk) => (talk.spot ? [] : [{ session: talk.index, reasons: explain(plan, talk) }])),
    roomsUsed: plan.inUse().length,
  };
}
