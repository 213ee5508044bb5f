import { fromSteps, readCounted, toChoices, toCounted, toSteps } from './columns.js';
import type { Choices, Counted, Steps } from './columns.js';

/** Values that JSON can hold, field by field. Like then stands beside like, and compresses to a few bytes. */
export type Table =
  | [kind: 'same', value: unknown]
  | [kind: 'numbers', Steps]
  | [kind: 'ids', Counted]
  | [kind: 'texts', Choices<unknown>]
  | [kind: 'records', fields: string[], shapes: Choices<number[]>, columns: Table[]]
  | [kind: 'others', readonly unknown[]];

type Fields = Record<string, unknown>;

/** The difference of any two is exact. */
const isWhole = (value: unknown): value is number => Number.isInteger(value) && Math.abs(value as number) < 2 ** 52;
const isText = (value: unknown): value is string => typeof value === 'string';
const isRecord = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function toTable(values: readonly unknown[]): Table {
  if (values.every((value) => value === values[0])) return ['same', values[0]];
  if (values.every(isWhole)) return ['numbers', toSteps(values)];
  if (values.every(isText)) return countsUp(values) ? ['ids', toCounted(values)] : ['texts', toChoices(values)];
  return values.every(isRecord) ? recordsOf(values) : ['others', values];
}

/** Only a guess: either way of keeping them is exact. */
function countsUp(texts: readonly string[]): boolean {
  const sample = texts.slice(0, 8);
  return toCounted(sample)[0][0].length <= 2 && new Set(sample).size > 2;
}

/** Each keeps the order of its fields, as a decision must have the same bytes whether its booking was packed or not. */
function recordsOf(records: readonly Fields[]): Table {
  const fields: string[] = [];
  const columns: unknown[][] = [];
  const known: number[][] = [];
  const shapes = records.map((record, at) => {
    const shape: number[] = [];
    for (const field in record) {
      const value = record[field];
      if (value === undefined) continue;
      let place = fields[shape.length] === field ? shape.length : fields.indexOf(field);
      if (place < 0) {
        place = fields.push(field) - 1;
        // Where a record has no such field, this value costs the least.
        columns.push(records.map(() => value));
      }
      (columns[place] as unknown[])[at] = value;
      shape.push(place);
    }
    const same = known.find((other) => other.length === shape.length && other.every((each, n) => each === shape[n]));
    if (!same) known.push(shape);
    return same ?? shape;
  });
  return ['records', fields, toChoices(shapes), columns.map(toTable)];
}

/** Gives the value in a place, and builds no other. */
export function readTable(table: Table): (at: number) => unknown {
  if (table[0] === 'same') return () => table[1];
  if (table[0] === 'others') return (at) => table[1][at];
  if (table[0] === 'ids') return readCounted(table[1]);
  if (table[0] === 'texts') return (at) => table[1][0][table[1][1][at] as number];
  if (table[0] === 'numbers') {
    const numbers = fromSteps(table[1]);
    return (at) => numbers[at];
  }
  const [, fields, [shapes, which], columns] = table;
  const readers = columns.map(readTable);
  return (at) =>
    Object.fromEntries(
      (shapes[which[at] as number] as number[]).map((place) => [fields[place] as string, readers[place]?.(at)]),
    );
}
