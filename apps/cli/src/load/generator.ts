import type { Tally } from './tally.js';
import type { Timetable } from './timetable.js';
import type { Stay } from './workload.js';

/** One producer's part of a load. */
export interface Load {
  /** The most requests to have in flight. */
  readonly callers: number;
  readonly nextStay: () => Stay;
  readonly tally: Tally;
  readonly timetable: Timetable;
}

/** A way to send bookings. It resolves when the timetable is over, and every request has been answered or given up. */
export type Generator = (load: Load) => Promise<void>;
