import { setFlagsFromString } from 'node:v8';

/** Suits V8's collector to a busy server on few cores. It holds for every thread of the process. */
export function tuneGarbageCollector(): void {
  // Its helper threads would take the cores from SQLite and the aggregator, mostly to wait for each other.
  setFlagsFromString('--no-parallel-scavenge');
  // A request's objects live just long enough for V8 to take them for permanent, and make them in the old space.
  setFlagsFromString('--no-allocation-site-pretenuring');
}
