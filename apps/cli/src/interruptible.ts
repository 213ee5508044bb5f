import { INTERRUPTED_EXIT_CODE, watchInterruption } from './load/interruption.js';

/** For work that has files to remove when it is stopped. */
export async function untilInterrupted(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  using interruption = watchInterruption();
  try {
    await work(interruption.signal);
  } catch (error) {
    if (!interruption.signal.aborted) throw error;
    process.exitCode = INTERRUPTED_EXIT_CODE;
  }
}
