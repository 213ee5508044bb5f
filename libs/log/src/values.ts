import { ERASURE_MARKER } from '@roomlog/contracts';

export const MARKER = Buffer.from(ERASURE_MARKER);

/** One byte already tells it from a value, which saves most comparisons. Spaces may follow it. */
export const isMarker = (value: Buffer): boolean =>
  value.length >= MARKER.length && value[8] === MARKER[8] && MARKER.compare(value, 0, MARKER.length) === 0;

/** Not a number for what no aggregator wrote. */
export function formatOfValue(value: Buffer): number {
  return Number(/^\{"v":(\d+),/.exec(value.toString('latin1', 0, 12))?.[1]);
}
