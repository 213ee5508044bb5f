import type { Condition, Overlap, Range } from '../conditions.js';
import type { Facts } from '../facts.js';
import { isTime } from '../times.js';

/**
 * The ranges that some conditions have, in order. Each gives two coordinates, its lower bound and its negated upper
 * one, so that a happening is within them all if no coordinate is above the happening's own.
 */
export type Shape = readonly (Range | Overlap)[];

const YEAR = 365 * 24 * 3_600_000;
/** Roughly how far seats, heads and minutes spread. */
const USUAL_SPREAD = 500;

function shareOf(range: Range | Overlap): number {
  if (range.kind === 'overlap') return (range.end.at - range.start.at) / YEAR;
  return Math.min(1, (range.max - range.min) / (isTime(range.field) ? YEAR : USUAL_SPREAD));
}

/** The narrowest first, as a tree is sorted by that. A second overlap is left out: another period could meet it. */
export function shapeOf(all: readonly Condition[]): Shape {
  const overlap = all.find(({ kind }) => kind === 'overlap');
  return all
    .filter((condition): condition is Range | Overlap => condition.kind === 'range' || condition === overlap)
    .toSorted((a, b) => shareOf(a) - shareOf(b));
}

export function nameOf(shape: Shape): string {
  return shape
    .map((range) => (range.kind === 'range' ? range.field : `${range.start.clock}/${range.end.clock}`))
    .join();
}

export function cornerOf(shape: Shape): number[] {
  return shape.flatMap((range) =>
    range.kind === 'range' ? [range.min, -range.max] : [range.start.at + 1, 1 - range.end.at],
  );
}

/** The happening's coordinates, for each of its periods if those count. */
export function pointsOf(shape: Shape, facts: Facts): number[][] {
  const periods = shape.some(({ kind }) => kind === 'overlap') ? facts.periods : facts.periods.slice(0, 1);
  return periods.map(({ start, end }) => {
    const point: number[] = [];
    for (const range of shape) {
      if (range.kind === 'range') point.push(facts.number(range.field), -facts.number(range.field));
      else point.push(facts.by(range.start.clock, end), -facts.by(range.end.clock, start));
    }
    return point;
  });
}
