import type { LogClient } from '@roomlog/log';

/** What joins one site in this process to the log. Once cut, it swallows all in silence until it is mended. */
export class Cable {
  #mended: Promise<void> | undefined;
  #mend = (): void => {};

  #letsWritesPass = false;

  /** @param only `answers`: what the site writes still arrives, but it never hears of that */
  cut(only?: 'answers'): void {
    this.#letsWritesPass = only === 'answers';
    this.#mended ??= new Promise((resolve) => (this.#mend = resolve));
  }

  mend(): void {
    this.#mended = undefined;
    this.#mend();
  }

  /** @param ended once it aborts, what still waits is never sent, as when a process dies */
  to(log: LogClient, ended: AbortSignal): LogClient {
    const whole = async (signal: AbortSignal): Promise<boolean> => {
      const { aborted } = signal;
      if (this.#mended && !aborted)
        await Promise.race([this.#mended, new Promise((resolve) => signal.addEventListener('abort', resolve))]);
      return !signal.aborted;
    };
    const across = async <Result>(call: () => Promise<Result>): Promise<Result> => {
      if (this.#mended && !(await whole(ended))) throw new Error('the cable is cut');
      return call();
    };
    return {
      partitions: log.partitions,
      disk: log.disk,
      ping: () => across(async () => log.ping?.() ?? false).catch(() => false),
      append: (...args) => (this.#letsWritesPass ? log.append(...args) : across(() => log.append(...args))),
      bounds: (topic) => across(() => log.bounds(topic)),
      async *read(topic, partition, from, signal) {
        for await (const batch of log.read(topic, partition, from, signal)) {
          if (!(await whole(signal))) return;
          yield batch;
        }
      },
      close: () => log.close(),
    };
  }
}
