const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** Under npm, one Ctrl-C arrives twice: from the terminal and from npm. */
const ECHO_MS = 1000;

export const INTERRUPTED_EXIT_CODE = 130;

export interface Interruption extends Disposable {
  readonly signal: AbortSignal;
}

/** The first Ctrl-C aborts the signal, so that the load can tidy up. A second one ends the process. */
export function watchInterruption(): Interruption {
  const controller = new AbortController();
  let firstAt: number | undefined;

  function interrupt(): void {
    if (firstAt === undefined) console.error('\nStopping. Press Ctrl-C again to quit without tidying up.');
    firstAt ??= performance.now();
    if (performance.now() - firstAt > ECHO_MS) process.exit(INTERRUPTED_EXIT_CODE);
    controller.abort();
  }

  for (const name of SIGNALS) process.on(name, interrupt);
  return {
    signal: controller.signal,
    [Symbol.dispose]: () => SIGNALS.forEach((name) => process.off(name, interrupt)),
  };
}
