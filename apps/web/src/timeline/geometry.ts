import type { WallTime } from '../time/wall-clock.js';
import type { Axis } from './axis.js';

// Where a point lies on the grid. It is measured on what always stays drawn, as lanes come and go while a drag scrolls.

export interface Point {
  readonly clientX: number;
  readonly clientY: number;
}

const boxOf = (selector: string): DOMRect => document.querySelector(selector)?.getBoundingClientRect() ?? new DOMRect();

/** In pixels from the start of the lanes' time. */
export const distanceAt = ({ clientX }: Point): number => clientX - boxOf('[data-hours]').left;

export const timeAt = (point: Point, axis: Axis): WallTime =>
  axis.timeAt(distanceAt(point) / (boxOf('[data-hours]').width || 1));

/** The part of the grid in which lanes are seen, beside their names and under the ruler. */
export function sight(): Pick<DOMRect, 'left' | 'top' | 'right' | 'bottom'> {
  const [corner, grid] = [boxOf('[data-corner]'), boxOf('[data-grid]')];
  return { left: corner.right, top: corner.bottom, right: grid.right, bottom: Math.min(grid.bottom, innerHeight) };
}

/** The index of the nearest lane in sight. */
export function rowAt({ clientY }: Point, laneHeight: number): number {
  const [{ top, bottom }, lanes] = [sight(), boxOf('[data-lanes]')];
  const within = Math.min(Math.max(clientY, top + 1), bottom - 1, lanes.bottom - 1);
  return Math.floor((within - lanes.top) / laneHeight);
}
