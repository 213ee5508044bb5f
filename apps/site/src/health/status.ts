import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { StatusView } from '@roomlog/contracts';
import { Outbox } from '../deliveries/outbox.js';
import { Link } from '../link/link.js';
import { QueueFile } from '../queue/queue-file.js';
import { Replica } from '../replica/replica.js';
import { Store } from '../replica/store.js';
import { Answers } from '../requests/answers.js';
import { SiteSettings } from '../site-settings.js';

/** A status is wanted most when the log is silent. */
const PATIENCE = 2000;

/** How this site is doing, for the status page and the metrics alike. */
@Injectable()
export class Status {
  constructor(
    private readonly settings: SiteSettings,
    private readonly replica: Replica,
    private readonly store: Store,
    private readonly link: Link,
    private readonly answers: Answers,
    private readonly queue: QueueFile,
    private readonly outbox: Outbox,
  ) {}

  async read(): Promise<StatusView> {
    const { settings, replica, link } = this;
    const [behind, outbox] = await Promise.all([this.#behind(), this.outbox.depth()]);
    return {
      site: settings.name,
      cutOff: link.isCutOff,
      ageSeconds: link.age,
      behind,
      decisions: replica.numbers.reduce((sum, number) => sum + number, 0),
      halted: Array.from(replica.halted, ([partition, why]) => ({ partition, why })),
      diskFull: Boolean(settings.log.disk?.isFull) || this.store.isDiskFull,
      undecided: this.answers.waiters.size,
      queued: this.queue.length,
      outbox,
    };
  }

  async #behind(): Promise<number | null> {
    if (this.link.isCutOff) return null;
    const asked = this.settings.log.bounds('events').catch(() => undefined);
    const ends = await Promise.race([asked, sleep(PATIENCE, undefined, { ref: false })]);
    const { checkpoints } = this.replica;
    return ends?.reduce((sum, { end }, at) => sum + Math.max(0, end - (checkpoints[at]?.nextOffset ?? 0)), 0) ?? null;
  }
}
