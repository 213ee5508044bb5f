import type { FloorView, Shape } from '@roomlog/contracts';

export type Point = Shape['corners'][number];

/** A plan's width and its height are each this many units. */
export const WHOLE = 10_000;

/** Height over width. */
export const aspectOf = ({ plan }: FloorView): number => (plan ? plan.height / plan.width : 0.625);

export function boundsOf(corners: readonly Point[]): Record<'left' | 'top' | 'width' | 'height', number> {
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
}

/** So that a section lies on top of its hall, and can be tapped. */
export function largestFirst(shapes: readonly Shape[]): Shape[] {
  const areaOf = ({ corners }: Shape): number => boundsOf(corners).width * boundsOf(corners).height;
  return shapes.toSorted((a, b) => areaOf(b) - areaOf(a));
}
