import { Injectable, Logger } from '@nestjs/common';
import { MINUTE, REMEMBERED_FOR } from '@roomlog/domain';
import { Problem } from '../http/problem.js';
import { LastErasure } from '../replica/last-erasure.js';
import { Replica } from '../replica/replica.js';
import { Store } from '../replica/store.js';
import type { Answer } from '../requests/answers.js';
import type { End, ReturnReason } from './entry.js';
import { QueueFile } from './queue-file.js';

const TIDY_EVERY = 10 * MINUTE;

/** Ends the queue's entries, and lets go of their personal data as soon as nobody needs it. */
@Injectable()
export class Endings {
  constructor(
    private readonly file: QueueFile,
    private readonly replica: Replica,
    private readonly store: Store,
    private readonly lastErasure: LastErasure,
  ) {}

  async end(id: string, by: Answer | ReturnReason): Promise<void> {
    const how = typeof by === 'string' ? by : 'answered';
    const isConfirmed = typeof by !== 'string' && by.outcome.status === 'accepted';
    // The entry only points at its answer.
    await this.store.committed();
    await this.file.change(id, ({ end, texts }) =>
      end ? undefined : { end: this.#ending(how), claims: undefined, texts: isConfirmed ? undefined : texts },
    );
  }

  async withdraw(id: string): Promise<void> {
    await this.file.change(id, ({ sent, end }) => {
      if (sent || end)
        throw new Problem(
          409,
          'already-sent',
          'This request can no longer be withdrawn. If it is confirmed, cancel it.',
        );
      return { end: this.#ending('withdrawn'), claims: undefined, texts: undefined, dismissed: true };
    });
    await this.file.scrub();
  }

  async dismiss(id: string): Promise<void> {
    await this.file.change(id, ({ end }) => {
      if (!end) throw new Problem(409, 'still-queued', 'This request is still queued. Withdraw it instead.');
      return { texts: undefined, dismissed: true };
    });
    await this.file.scrub();
  }

  async keepTidy(): Promise<void> {
    const { replica, lastErasure } = this;
    while (!replica.stopped) {
      const { at } = lastErasure;
      await this.#tidy().catch((error: unknown) => {
        if (!replica.stopped)
          new Logger('Queue').warn(`Could not tidy the queue, and will try again: ${String(error)}`);
      });
      await replica.progress.until(() => lastErasure.at !== at || replica.stopped, TIDY_EVERY);
    }
  }

  /** An erasure does not say whom it was for, so it takes what was typed from every entry that has ended. */
  async #tidy(): Promise<void> {
    for (const { id, end, texts } of this.file.all()) {
      if (!end) continue;
      if (Date.now() > end.at + REMEMBERED_FOR) await this.file.remove(id);
      else if (texts && this.lastErasure.at > end.lastErasure) await this.file.change(id, () => ({ texts: undefined }));
    }
    await this.file.scrub();
  }

  #ending(how: End['how']): End {
    return { how, at: Date.now(), lastErasure: this.lastErasure.at };
  }
}
