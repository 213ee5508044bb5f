import type { Tally } from './tally.js';
import type { Stay } from './workload.js';

export interface Load {
  /** How many requests to keep in flight. */
  readonly callers: number;
  readonly nextStay: () => Stay;
  readonly tally: Tally;
  /** Once it aborts, nothing more is sent. */
  readonly stop: AbortSignal;
}

/** A way to send bookings. */
export interface Generator {
  /** Resolves after the stop, when every request has been answered or given up. */
  run(load: Load): Promise<void>;
  /** Waits until reads at the first site show all that the run was told. */
  catchUp(roomIds: readonly string[]): Promise<void>;
}

/** The pause after a request that was not decided, so that an outage is not met with a storm. */
export const BACK_OFF_MS = 100;
