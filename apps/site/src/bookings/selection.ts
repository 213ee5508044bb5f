/** A part of a WHERE clause, and its parameters. */
export type Condition = readonly [sql: string, ...parameters: unknown[]];

export const join = (conditions: Condition[], operator: 'AND' | 'OR'): Condition => [
  `(${conditions.map(([sql]) => sql).join(` ${operator} `)})`,
  ...conditions.flatMap(([, ...parameters]) => parameters),
];

/** A full stop follows the dash, so this is one range of the key. */
export const inSeries = (id: string): Condition => [
  'id > ? AND id < ?',
  `${id.toUpperCase()}-`,
  `${id.toUpperCase()}.`,
];

/** SQL for the id of a booking, or of any of its dates or parts. It is one range of the key too. */
export const isWithin = (id: string, wholeId: string): string => `${id} >= ${wholeId} AND ${id} < ${wholeId} || '.'`;

/** The bookings that a page is taken from. */
export interface Selection {
  readonly hotels: 'all' | string[];
  /** The first and last start of those of usual length. */
  readonly since: number;
  readonly upTo: number;
  readonly usual: Condition;
  /** Those that reach into the period from further back. */
  readonly long: Condition;
}
