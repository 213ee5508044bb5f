import type { Filter } from '@roomlog/contracts';
import type { Clock, Condition, Edge, Moment, Overlap, Range } from './conditions.js';

export type Bounds<Bound> = Readonly<Partial<Record<'lt' | 'lte' | 'gt' | 'gte', Bound>>>;

const HOUR = 3_600_000;
/** No hotel's clocks are further from UTC, or are put back by more. */
const GREATEST_OFFSET = 24 * HOUR;
const GREATEST_CHANGE = 3 * HOUR;

const CLOCKS = ['instant', 'wall'] as const;
const EDGES = ['start', 'end'] as const;

/** What is bounded is whole, so every bound can be made one that is included. */
export function boundsOf(given: readonly Bounds<number>[]): Pick<Range, 'min' | 'max'> {
  return {
    min: Math.max(...given.flatMap(({ gt = -Infinity, gte = -Infinity }) => [gt + 1, gte])),
    max: Math.min(...given.flatMap(({ lt = Infinity, lte = Infinity }) => [lt - 1, lte])),
  };
}

function momentOf(text: string): Moment {
  if (!text.includes('T')) return { clock: 'wall', at: Date.parse(text) };
  return /(Z|[+-]\d\d:\d\d)$/.test(text)
    ? { clock: 'instant', at: Date.parse(text) }
    : { clock: 'wall', at: Date.parse(`${text}Z`) };
}

/** How far apart two clocks can be at one instant. */
export function leeway(a: Clock, b: Clock): number {
  return a === b ? 0 : GREATEST_OFFSET;
}

interface Limit extends Pick<Range, 'min' | 'max'> {
  readonly edge: Edge;
  readonly clock: Clock;
}

function limitOf(filters: readonly Filter[], edge: Edge, clock: Clock): Limit {
  const read = (text: string | undefined): number | undefined => {
    const moment = text === undefined ? undefined : momentOf(text);
    return moment?.clock === clock ? moment.at : undefined;
  };
  const given = filters.flatMap((filter) => filter[edge] ?? []);
  return {
    edge,
    clock,
    ...boundsOf(given.map(({ lt, lte, gt, gte }) => ({ lt: read(lt), lte: read(lte), gt: read(gt), gte: read(gte) }))),
  };
}

/** Whether the least that `early` allows is after the most that `late` does. */
function crossed(early: Limit, late: Limit): boolean {
  if (early.edge === 'end' && late.edge === 'start') return false;
  // By the wall clock, a booking can end before it starts.
  const putBack = early.edge !== late.edge && early.clock === 'wall' && late.clock === 'wall' ? GREATEST_CHANGE : 0;
  return early.min > late.max + leeway(early.clock, late.clock) + putBack;
}

const isEmpty = ({ start, end }: Overlap): boolean => start.at >= end.at + leeway(start.clock, end.clock);

/** What the filters ask of `start`, `end` and `time`, unless it cannot be. */
export function timeConditions(filters: readonly Filter[]): Condition[] | undefined {
  const limits = EDGES.filter((edge) => filters.some((filter) => filter[edge]))
    .flatMap((edge) => CLOCKS.map((clock) => limitOf(filters, edge, clock)))
    .filter(({ min, max }) => min > -Infinity || max < Infinity);
  const overlaps = filters
    .flatMap(({ time }) => time?.overlaps ?? [])
    .map(({ start, end }): Overlap => ({ kind: 'overlap', field: 'time', start: momentOf(start), end: momentOf(end) }));
  if (overlaps.some(isEmpty) || limits.some((early) => limits.some((late) => crossed(early, late)))) return undefined;
  return [
    ...limits.map(({ edge, clock, min, max }): Range => ({ kind: 'range', field: `${clock}-${edge}`, min, max })),
    ...overlaps,
  ];
}
