import { FILTER_FIELDS, type FieldKind, type Filter, type FilterField, type Operator } from '@roomlog/contracts';

export interface Span {
  start: string;
  end: string;
}

export type Single = string | number | boolean;
export type Value = Single | Single[] | Span;

/** One row of a filter. */
export interface Condition {
  field: FilterField;
  operator: Operator;
  value: Value;
}

export const FIELDS = Object.keys(FILTER_FIELDS) as FilterField[];

export const kindOf = (field: FilterField): FieldKind => FILTER_FIELDS[field].kind;

export const takesSeveral = (operator: Operator): boolean => operator === 'in' || operator === 'ne';

export const valuesIn = (value: Value): Single[] =>
  Array.isArray(value) ? value : typeof value === 'object' ? [] : [value];

export function conditionsOf(filter: Filter = {}): Condition[] {
  return FIELDS.flatMap((field) => {
    const given = filter[field];
    if (given === undefined) return [];
    const byOperator = Object.entries(typeof given === 'object' ? given : { eq: given }) as [Operator, Value][];
    return byOperator.map(([operator, value]) => ({ field, operator, value }));
  });
}

export function filterOf(conditions: readonly Condition[]): Filter {
  const fields = [...new Set(conditions.map(({ field }) => field))].map((field) => {
    const own = conditions.filter((each) => each.field === field);
    const byOperator = Object.fromEntries(own.map(({ operator, value }) => [operator, value]));
    return [field, own.length === 1 ? (byOperator.eq ?? byOperator) : byOperator];
  });
  return Object.fromEntries(fields) as Filter;
}
