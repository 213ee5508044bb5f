import type { Obstacle, Obstacles } from '@roomlog/contracts';

/** As many as fit into a decision beside all that passed. */
const LISTED = 300;

export function listed(obstacles: readonly Obstacle[]): Obstacles {
  return { count: obstacles.length, dates: obstacles.toSorted((a, b) => a.start - b.start).slice(0, LISTED) };
}
