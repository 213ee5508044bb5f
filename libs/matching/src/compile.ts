import { type Filter, FILTER_FIELDS, type FilterField, SIGHTS } from '@roomlog/contracts';
import type { Condition, Conditions, Value, ValueField } from './conditions.js';
import { fold } from './facts.js';
import { boundsOf, type Bounds, timeConditions } from './times.js';
import { valueConditions, type Wanted } from './values.js';

interface Operators extends Bounds<number> {
  readonly eq?: Value;
  readonly ne?: Value | Value[];
  readonly in?: Value[];
  readonly prefix?: string;
}

const FIELDS = Object.keys(FILTER_FIELDS) as FilterField[];

const isValueField = (field: FilterField): field is ValueField =>
  field !== 'start' && field !== 'end' && field !== 'time';

function wantedOf(field: ValueField, filters: readonly Filter[]): Wanted {
  const read = (text: string): string => (FILTER_FIELDS[field].kind === 'text' ? fold(text) : text);
  const readAll = (values: Value[]): Value[] =>
    values.map((value) => (typeof value === 'string' ? read(value) : value));
  const given = filters
    .flatMap((filter): (Value | Operators)[] => (filter[field] === undefined ? [] : [filter[field]]))
    .map((condition): Operators => (typeof condition === 'object' ? condition : { eq: condition }));
  return {
    lists: given
      .flatMap((operators) => [operators.eq === undefined ? undefined : [operators.eq], operators.in])
      .filter((list) => list !== undefined)
      .map(readAll),
    excluded: new Set(readAll(given.flatMap(({ ne }) => ne ?? []))),
    prefixes: given.flatMap(({ prefix }) => prefix ?? []).map(read),
    ...boundsOf(given),
  };
}

/** The conjunction of the filters, in one form however it was written. */
export function compile(...given: (Filter | undefined)[]): Conditions {
  const filters = given.filter((filter) => filter !== undefined);
  const named = FIELDS.filter((field) => filters.some((filter) => filter[field] !== undefined));
  const parts: (Condition[] | undefined)[] = [
    ...named.filter(isValueField).map((field) => valueConditions(field, wantedOf(field, filters))),
    timeConditions(filters),
  ];
  return {
    all: parts.every((part) => part !== undefined) ? parts.flat() : undefined,
    sight: SIGHTS.findLast((sight) => named.some((field) => FILTER_FIELDS[field].sight === sight)) ?? 'slot',
    texts: named.some((field) => FILTER_FIELDS[field].kind === 'text'),
  };
}
