/** Lets callers wait for a condition on something that says when it has changed. */
export class Watch {
  readonly #checks = new Set<() => void>();

  changed(): void {
    for (const check of this.#checks) check();
  }

  /** Resolves to whether the condition came true in time. */
  until(condition: () => boolean, milliseconds?: number): Promise<boolean> {
    if (condition()) return Promise.resolve(true);
    return new Promise((resolve) => {
      const finish = (met: boolean): void => {
        this.#checks.delete(check);
        clearTimeout(timer);
        resolve(met);
      };
      const check = (): void => {
        if (condition()) finish(true);
      };
      const timer = milliseconds === undefined ? undefined : setTimeout(finish, milliseconds, false).unref();
      this.#checks.add(check);
    });
  }
}
