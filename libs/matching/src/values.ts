import { bookingStatus, bookingStep, FILTER_FIELDS, IMPORTANCES, noticeType } from '@roomlog/contracts';
import { LRUCache } from 'lru-cache';
import { wholeIdOf } from '@roomlog/domain';
import type { Among, Condition, Prefix, Value, ValueField } from './conditions.js';
import { startsWith } from './matches.js';

/** All that some filters ask of one field. */
export interface Wanted {
  readonly lists: readonly (readonly Value[])[];
  readonly excluded: ReadonlySet<Value>;
  readonly prefixes: readonly string[];
  readonly min: number;
  readonly max: number;
}

/** Every happening has one of these, so what is excluded can be said as what is left. */
const CHOICES: Partial<Record<ValueField, readonly Value[]>> = {
  type: noticeType.options,
  step: bookingStep.options,
  status: bookingStatus.options,
  importance: IMPORTANCES,
  private: [false, true],
  paid: [false, true],
};

/** Thousands of filters name the same hotel or type. They share that condition. */
const shared = new LRUCache<string, Among>({ max: 10_000 });

function among(field: ValueField, values: readonly Value[]): Among {
  const fresh = (): Among => ({ kind: 'among', field, values: new Set(values) });
  // Not texts, which must not outlast their erasure.
  if (values.length > 4 || FILTER_FIELDS[field].kind === 'text') return fresh();
  const key = JSON.stringify([field, values]);
  const condition = shared.get(key) ?? fresh();
  shared.set(key, condition);
  return condition;
}

const prefixed = (field: ValueField, prefix: string): Prefix => ({ kind: 'prefix', field, prefix });

const except = (field: ValueField, values: readonly Value[]): Condition[] =>
  values.length > 0 ? [{ kind: 'except', field, values: new Set(values) }] : [];

function listed(field: ValueField, candidates: readonly Value[], wanted: Wanted): Condition[] | undefined {
  const lists = wanted.lists.map((list) => new Set(list));
  const left = candidates.filter(
    (value) =>
      !wanted.excluded.has(value) &&
      lists.every((list) => list.has(value)) &&
      wanted.prefixes.every((prefix) => startsWith(value, prefix)) &&
      (typeof value !== 'number' || (wanted.min <= value && value <= wanted.max)),
  );
  if (left.length === 0) return undefined;
  return left.length === CHOICES[field]?.length ? [] : [among(field, left)];
}

function ranged(field: 'capacity' | 'attendees' | 'minutes', wanted: Wanted): Condition[] | undefined {
  const excluded = [...wanted.excluded].map(Number);
  // With no bound, a booking that lacks the field passes.
  if (wanted.min === -Infinity && wanted.max === Infinity) return except(field, excluded);
  let min = Math.max(wanted.min, 0);
  let max = wanted.max;
  while (wanted.excluded.has(min)) min++;
  while (wanted.excluded.has(max)) max--;
  if (min > max) return undefined;
  if (min === max) return [among(field, [min])];
  const holes = excluded.filter((value) => min < value && value < max);
  return [{ kind: 'range', field, min, max }, ...except(field, holes)];
}

function begun(field: ValueField, { prefixes, excluded }: Wanted): Condition[] | undefined {
  const [longest] = prefixes.toSorted((a, b) => b.length - a.length);
  if (longest === undefined) return except(field, [...excluded]);
  if (!prefixes.every((prefix) => longest.startsWith(prefix))) return undefined;
  const holes = [...excluded].filter((value) => startsWith(value, longest));
  return [prefixed(field, longest), ...except(field, holes)];
}

/** Each list and each prefix can be met by another of the values, so they stay apart. */
function ofSeveral(field: ValueField, { lists, prefixes, excluded }: Wanted): Condition[] | undefined {
  const wholeValueOf = (value: Value): Value => (field === 'bookingId' ? wholeIdOf(String(value)) : value);
  let left = lists.map((list) => list.filter((value) => !excluded.has(value) && !excluded.has(wholeValueOf(value))));
  if (field === 'bookingId') {
    const wholes = left.map((list) => new Set(list.map(wholeValueOf)));
    left = left.map((list) => list.filter((value) => wholes.every((ids) => ids.has(wholeValueOf(value)))));
  }
  if (left.some((list) => list.length === 0)) return undefined;
  return [
    ...left.map((list) => among(field, list)),
    ...prefixes.map((prefix) => prefixed(field, prefix)),
    ...except(field, [...excluded]),
  ];
}

/** The fewest conditions that say what is wanted, unless it cannot be. */
export function valueConditions(field: ValueField, wanted: Wanted): Condition[] | undefined {
  if ('several' in FILTER_FIELDS[field]) return ofSeveral(field, wanted);
  const candidates = CHOICES[field] ?? wanted.lists[0];
  if (candidates) return listed(field, candidates, wanted);
  const isNumber = field === 'capacity' || field === 'attendees' || field === 'minutes';
  return isNumber ? ranged(field, wanted) : begun(field, wanted);
}
