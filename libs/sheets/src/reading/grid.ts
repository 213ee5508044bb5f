import { setImmediate } from 'node:timers/promises';

/** Trimmed texts, whatever kind of file they came from. */
export type Cells = readonly string[];

/** A line that could not be split into cells. */
export interface BrokenRow {
  readonly problem: string;
}

export type Row = Cells | BrokenRow;

/** The rows that have anything in them. */
export type Grid = readonly Row[];

export const isBroken = (row: Row): row is BrokenRow => 'problem' in row;

export const hasText = (cells: Cells): boolean => cells.some((cell) => cell !== '');

/** A few milliseconds of work, after which the desks' requests get their turn. */
export const ROWS_AT_ONCE = 1000;

export async function forEachInTurns<Item>(
  items: readonly Item[],
  visit: (item: Item, index: number) => void,
): Promise<void> {
  for (const [index, item] of items.entries()) {
    if (index % ROWS_AT_ONCE === ROWS_AT_ONCE - 1) await setImmediate();
    visit(item, index);
  }
}

/** For comparing words: in lower case, and without accents. */
export const plain = (text: string): string => text.normalize('NFKD').replaceAll(/\p{M}/gu, '').toLowerCase();
