import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Batcher, type Bounds } from '@roomlog/log';
import { DirectoryView } from '../directory/directory-view.js';
import { invalid, Problem } from '../http/problem.js';
import { Link } from '../link/link.js';
import { DEFAULT_PATIENCE, SiteSettings } from '../site-settings.js';
import { Replica } from './replica.js';

/** How long a site tries to catch up before it answers from what it has. */
const CATCH_UP = 2000;

/** A position is the log's id and a decision number for each partition, with dots between them. */
@Injectable()
export class Positions {
  readonly #ends = new Batcher<void, Bounds[]>(async (callers) => {
    const ends = await this.settings.log.bounds('events');
    return callers.map(() => ends);
  });
  #current = { folds: -1, text: '' };

  constructor(
    private readonly settings: SiteSettings,
    private readonly replica: Replica,
    private readonly directory: DirectoryView,
    private readonly link: Link,
  ) {}

  /** Empty until the log has an id. */
  current(): string {
    // Every answer carries it, and it changes only with a fold.
    if (this.#current.folds !== this.replica.folds) {
      this.#current = { folds: this.replica.folds, text: this.format(this.replica.numbers) };
    }
    return this.#current.text;
  }

  format(numbers: readonly number[]): string {
    const { log } = this.directory.state;
    return log ? `${log.id}.${numbers.join('.')}` : '';
  }

  parse(position: string, field: string): number[] {
    const [logId, ...numbers] = position.split('.');
    const wellFormed = /^[\w-]+(\.\d{1,12})+$/.test(position);
    if (wellFormed && logId !== this.directory.state.log?.id) {
      throw new Problem(409, 'log-replaced', `This ${field} comes from another log. Start again without it.`);
    }
    if (wellFormed && numbers.length === this.replica.numbers.length) return numbers.map(Number);
    throw invalid({ field, message: 'must be sent exactly as it was received' });
  }

  /** Waits until this site has folded as much. */
  async reach(numbers: readonly number[]): Promise<void> {
    const { replica, settings, link } = this;
    const reached = (): boolean => numbers.every((number, partition) => number <= (replica.numbers[partition] ?? 0));
    await replica.progress.until(() => reached() || link.isCutOff, settings.patience ?? DEFAULT_PATIENCE);
    if (reached()) return;
    link.requireUp('and you have seen or signed in with something newer than it has');
    throw new Problem(
      503,
      'site-behind',
      'This site has not caught up with what you have seen. Try again, or at another site.',
    );
  }

  /** Waits for all that the log holds now, in one partition or in all. */
  async reachEnd(only?: number, milliseconds?: number): Promise<boolean> {
    const { replica } = this;
    const ends = await this.#ends.add();
    return replica.progress.until(() => replica.stopped || replica.hasReached(ends, only), milliseconds);
  }

  /** For work that would be wrong in silence if it missed anything. */
  async requireEnd(): Promise<void> {
    this.link.requireUp('so it may not know everything');
    const patience = this.settings.patience ?? DEFAULT_PATIENCE;
    const reached = this.reachEnd(undefined, patience).catch(() => false);
    if (await Promise.race([reached, sleep(patience, false, { ref: false })])) return;
    throw new Problem(503, 'site-behind', 'This site has not caught up with the log. Try again, or at another site.');
  }

  /** For use before saying that something does not exist: another site may have just made it. False if it could not. */
  async catchUp(partition: number | 'everywhere' = this.replica.directoryPartition): Promise<boolean> {
    if (this.link.isCutOff) return false;
    return Promise.race([
      this.reachEnd(partition === 'everywhere' ? undefined : partition, CATCH_UP).catch(() => false),
      sleep(CATCH_UP, false, { ref: false }),
    ]);
  }

  /** For an id that the log may have given out at another site. A site that cannot know must not deny it. */
  async lookAgain<Found>(find: () => Promise<Found | undefined>, partition?: number): Promise<Found | undefined> {
    const caughtUp = await this.catchUp(partition);
    const found = await find();
    return found || caughtUp ? found : this.requireEnd().then(find);
  }
}
