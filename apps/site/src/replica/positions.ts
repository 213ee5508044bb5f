import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Batcher, type Bounds } from '@roomlog/log';
import { DirectoryView } from '../directory/directory-view.js';
import { invalid, Problem } from '../http/problem.js';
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
    const { replica, settings } = this;
    const reached = (): boolean => numbers.every((number, partition) => number <= (replica.numbers[partition] ?? 0));
    if (await replica.progress.until(reached, settings.patience ?? DEFAULT_PATIENCE)) return;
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
    const done = ({ partition, nextOffset }: Replica['checkpoints'][number]): boolean =>
      (only ?? partition) !== partition || replica.halted.has(partition) || nextOffset >= (ends[partition]?.end ?? 0);
    return replica.progress.until(() => replica.stopped || replica.checkpoints.every(done), milliseconds);
  }

  /** For work that would be wrong in silence if it missed anything. */
  async requireEnd(): Promise<void> {
    const patience = this.settings.patience ?? DEFAULT_PATIENCE;
    const reached = this.reachEnd(undefined, patience).catch(() => false);
    if (await Promise.race([reached, sleep(patience, false, { ref: false })])) return;
    throw new Problem(503, 'site-behind', 'This site has not caught up with the log. Try again, or at another site.');
  }

  /** Whether the log answers. A site that it does not is no longer told of others' bookings. */
  isInTouch(): Promise<boolean> {
    const answered = this.#ends.add().then(
      () => true,
      () => false,
    );
    return Promise.race([answered, sleep((this.settings.patience ?? DEFAULT_PATIENCE) / 2, false, { ref: false })]);
  }

  /** For use before saying that something does not exist: another site may have just made it. */
  async catchUp(partition: number | 'everywhere' = this.replica.directoryPartition): Promise<void> {
    await Promise.race([
      this.reachEnd(partition === 'everywhere' ? undefined : partition, CATCH_UP).catch(() => {}),
      sleep(CATCH_UP, undefined, { ref: false }),
    ]);
  }
}
