import { boundsOf, WHOLE, type Point } from '../../floors/geometry.js';

export const onPlan = (value: number): number => Math.round(Math.min(WHOLE, Math.max(0, value)));

export const rectangle = ([x1, y1]: Point, [x2, y2]: Point): Point[] => [
  [x1, y1],
  [x2, y1],
  [x2, y2],
  [x1, y2],
];

/** It stops at the plan's edge, and keeps its form. */
export function moved(corners: readonly Point[], [across, down]: Point): Point[] {
  const { left, top, width, height } = boundsOf(corners);
  const dx = Math.min(Math.max(across, -left), WHOLE - left - width);
  const dy = Math.min(Math.max(down, -top), WHOLE - top - height);
  return corners.map(([x, y]) => [x + dx, y + dy]);
}

/** Its top left stays. */
export function grown(corners: readonly Point[], [across, down]: Point): Point[] {
  const { left, top, width, height } = boundsOf(corners);
  const scaled = (at: number, from: number, size: number, more: number): number =>
    size === 0 || size + more < Math.abs(more) ? at : onPlan(from + ((at - from) * (size + more)) / size);
  return corners.map(([x, y]) => [scaled(x, left, width, across), scaled(y, top, height, down)]);
}

/** Of the side that follows each corner. */
export function midpointsOf(corners: readonly Point[]): Point[] {
  return corners.map(([x, y], index) => {
    const [nextX, nextY] = corners[(index + 1) % corners.length] ?? [x, y];
    return [onPlan((x + nextX) / 2), onPlan((y + nextY) / 2)];
  });
}
