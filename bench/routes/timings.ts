export interface Timing {
  readonly name: string;
  /** In milliseconds. */
  readonly first: number;
  readonly again?: number;
}

/** What the run under Vitest leaves for the table. */
export interface Timings {
  readonly bookings: number;
  readonly routes: readonly Timing[];
  /** Routes that could only be timed as they refused, with the status. */
  readonly refused: readonly string[];
  readonly commands: readonly Timing[];
}
