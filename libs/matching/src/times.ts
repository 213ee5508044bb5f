import type { Filter } from '@roomlog/contracts';
import type { Clock, Condition, Edge, Moment, Overlap, Range, Scale, TimeScale } from './conditions.js';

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

export const isTime = (scale: Scale): scale is TimeScale => scale.endsWith('-start') || scale.endsWith('-end');

/** The most by which one of a booking's times can be after another. */
function lead(a: TimeScale, b: TimeScale): number {
  if (a === b) return 0;
  if (a.endsWith('-end') && b.endsWith('-start')) return Infinity;
  if (a.startsWith('wall-') !== b.startsWith('wall-')) return GREATEST_OFFSET;
  // By the wall clock, a booking can end before it starts.
  return a.startsWith('wall-') ? GREATEST_CHANGE : 0;
}

/** What follows for one time from the bounds on all of them. */
export function spanOf(scale: TimeScale, all: readonly Condition[]): Pick<Range, 'min' | 'max'> {
  return boundsOf(
    all.flatMap((range) =>
      range.kind === 'range' && isTime(range.field)
        ? [{ gte: range.min - lead(range.field, scale), lte: range.max + lead(scale, range.field) }]
        : [],
    ),
  );
}

function rangeOf(filters: readonly Filter[], edge: Edge, clock: Clock): Range & { field: TimeScale } {
  const read = (text: string | undefined): number | undefined => {
    const moment = text === undefined ? undefined : momentOf(text);
    return moment?.clock === clock ? moment.at : undefined;
  };
  const given = filters.flatMap((filter) => filter[edge] ?? []);
  return {
    kind: 'range',
    field: `${clock}-${edge}`,
    ...boundsOf(given.map(({ lt, lte, gt, gte }) => ({ lt: read(lt), lte: read(lte), gt: read(gt), gte: read(gte) }))),
  };
}

const isEmpty = ({ start, end }: Overlap): boolean => start.at >= end.at + leeway(start.clock, end.clock);

/** What the filters ask of `start`, `end` and `time`, unless it cannot be. */
export function timeConditions(filters: readonly Filter[]): Condition[] | undefined {
  const ranges = EDGES.filter((edge) => filters.some((filter) => filter[edge]))
    .flatMap((edge) => CLOCKS.map((clock) => rangeOf(filters, edge, clock)))
    .filter(({ min, max }) => min > -Infinity || max < Infinity);
  const overlaps = filters
    .flatMap(({ time }) => time?.overlaps ?? [])
    .map(({ start, end }): Overlap => ({ kind: 'overlap', field: 'time', start: momentOf(start), end: momentOf(end) }));
  const crossed = ranges.map(({ field }) => spanOf(field, ranges)).some(({ min, max }) => min > max);
  return crossed || overlaps.some(isEmpty) ? undefined : [...ranges, ...overlaps];
}
