import type { Venue } from './programme.js';
import { repair, type Search } from './repair.js';

const PATIENCE = 12;

/** Tries to do without each room, the least used first, by fitting its sessions into the others in use. */
export function vacateRooms(search: Search): void {
  const { plan, until } = search;
  for (const venue of plan.inUse().toSorted((a, b) => a.talks.size - b.talks.size)) {
    if (plan.steps >= until) return;
    vacate(search, venue);
  }
}

function vacate(search: Search, venue: Venue): void {
  const { plan } = search;
  const mark = plan.mark();
  const talks = [...venue.talks];
  for (const talk of talks) plan.move(talk, undefined);
  if (!repair(search, talks, plan.inUse(), PATIENCE)) plan.backTo(mark);
}
