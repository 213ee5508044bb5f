import { Injectable } from '@nestjs/common';
import type { Instant } from '@roomlog/contracts';
import { Problem } from '../http/problem.js';
import { Replica } from '../replica/replica.js';

/** Whether this site is in touch with the log. The lookout keeps it up to date. */
@Injectable()
export class Link {
  /** From when the log falls silent until the site has caught up again. */
  isCutOff = false;
  /** At any time in this run. */
  hasCaughtUp = false;
  /** The log that answers is not the one that the replica mirrors, so the run cannot go on. */
  leadsElsewhere = false;
  /** The last moment of which the site is known to have seen everything. */
  inStepAt: Instant = Date.now();
  readonly #listeners: (() => void)[] = [];

  constructor(private readonly replica: Replica) {}

  /** Of what the site shows, in seconds. */
  get age(): number {
    return Math.max(0, Math.ceil((Date.now() - this.inStepAt) / 1000));
  }

  onCut(listener: () => void): void {
    this.#listeners.push(listener);
  }

  cut(): void {
    this.isCutOff = true;
    for (const listener of this.#listeners) listener();
    this.replica.progress.changed();
  }

  caughtUp(asOf: Instant): void {
    const isNews = this.isCutOff || !this.hasCaughtUp;
    this.inStepAt = asOf;
    this.isCutOff = false;
    this.hasCaughtUp = true;
    if (isNews) this.replica.progress.changed();
  }

  /** Or until the site stops. */
  async untilUp(): Promise<void> {
    await this.replica.progress.until(() => !this.isCutOff || this.replica.stopped);
  }

  /** @param so what follows for the caller */
  requireUp(so: string): void {
    if (!this.isCutOff) return;
    throw new Problem(
      503,
      'cut-off',
      `This site is cut off from the log, ${so}. Try later, or at another site.`,
      {},
      5,
    );
  }
}
