import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, Logger } from '@nestjs/common';
import type { Instant } from '@roomlog/contracts';
import type { Bounds } from '@roomlog/log';
import { DirectoryView } from '../directory/directory-view.js';
import { standingOf } from '../replica/provenance.js';
import { Replica } from '../replica/replica.js';
import { Store } from '../replica/store.js';
import { DEFAULT_SILENCE, SiteSettings } from '../site-settings.js';
import { noteInStep } from './last-in-step.js';
import { Link } from './link.js';

/** Silence is counted in rounds rather than by a clock, so that a busy or paused process does not blame the log. */
const SILENT_ROUNDS = 4;
/** For a log that is there, but cannot say where it ends. Brokers elect new leaders in far less. */
const LEADERLESS_ROUNDS = 6 * SILENT_ROUNDS;
/** After a crash the site takes its replica for this much older, at most. */
const NOTE_EVERY = 30_000;

/** Asks the log where it ends, again and again, and tells the link what follows from that. */
@Injectable()
export class Lookout {
  /** Whether the replica has yet to begin following, as the site started without the log. */
  #startedAlone = false;
  readonly #logger = new Logger('Link');
  #unheard = 0;
  #unanswered = 0;
  #asking = false;
  #pinging = false;
  #catchingUp = false;
  #noted = 0;
  #noting = Promise.resolve();

  constructor(
    private readonly settings: SiteSettings,
    private readonly replica: Replica,
    private readonly store: Store,
    private readonly directory: DirectoryView,
    private readonly link: Link,
  ) {}

  startAlone(): void {
    this.#startedAlone = true;
    this.#cut();
  }

  async run(): Promise<void> {
    const { replica, link } = this;
    while (!replica.stopped) {
      const { folds } = replica;
      if (!this.#asking) void this.#ask();
      if (this.#unanswered > 1 && !this.#pinging) void this.#ping();
      await sleep((this.settings.silence ?? DEFAULT_SILENCE) / SILENT_ROUNDS, undefined, { ref: false });
      this.#unheard = replica.folds === folds ? this.#unheard + 1 : 1;
      this.#unanswered += 1;
      if (this.#isLost && !link.isCutOff && !replica.stopped) this.#cut();
    }
  }

  #cut(): void {
    this.#logger.warn('Cut off from the log. Bookings and check-ins are queued until it answers.');
    this.link.cut();
    void this.note();
  }

  /** Writes down when the site was last in step. */
  note(): Promise<void> {
    const { log, users } = this.directory.state;
    const { hasCaughtUp, inStepAt: at } = this.link;
    if (!log || users.size === 0 || !hasCaughtUp || at === this.#noted) return this.#noting;
    this.#noted = at;
    return (this.#noting = this.#noting
      .then(() => this.store.committed())
      .then(() => noteInStep(this.settings, { logId: log.id, partitions: this.replica.numbers.length, at }))
      // The earlier note stands, and only makes the replica seem older.
      .catch(() => {}));
  }

  get #isLost(): boolean {
    return this.#unheard > SILENT_ROUNDS || this.#unanswered > LEADERLESS_ROUNDS;
  }

  async #ask(): Promise<void> {
    const asked = Date.now();
    this.#asking = true;
    const ends = await this.settings.log.bounds('events').catch(() => undefined);
    this.#asking = false;
    if (!ends) return;
    this.#unheard = this.#unanswered = 0;
    if (this.#catchingUp || this.link.leadsElsewhere) return;
    this.#catchingUp = true;
    await this.#catchUp(ends, asked).catch((error: unknown) => {
      if (!this.replica.stopped) this.#logger.warn(`Could not catch up, and will try again: ${String(error)}`);
    });
    this.#catchingUp = false;
  }

  async #ping(): Promise<void> {
    this.#pinging = true;
    if (await this.settings.log.ping?.()) this.#unheard = 0;
    this.#pinging = false;
  }

  async #catchUp(ends: readonly Bounds[], asked: Instant): Promise<void> {
    const { replica, link } = this;
    const wasCutOff = link.isCutOff;
    if (wasCutOff && !(await this.#isSameLog())) return;
    await replica.progress.until(() => replica.stopped || replica.hasReached(ends));
    if (replica.stopped || this.#isLost || link.isCutOff !== wasCutOff) return;
    if (wasCutOff) this.#logger.log('In step with the log again.');
    link.caughtUp(asked);
    if (Math.abs(asked - this.#noted) > NOTE_EVERY) void this.note();
  }

  /** It may have been restored meanwhile, and then nothing that was meant for the old one may reach it. */
  async #isSameLog(): Promise<boolean> {
    const { replica } = this;
    const { log } = this.settings;
    const mirrored = { logId: this.directory.state.log?.id, checkpoints: [...replica.checkpoints] };
    const standing = log.partitions === replica.numbers.length ? await standingOf(mirrored, log) : 'of-another-log';
    this.link.leadsElsewhere = standing === 'of-another-log';
    if (this.link.leadsElsewhere) return false;
    if (this.#startedAlone) await replica.follow();
    this.#startedAlone = false;
    // A partition that has lost decisions halts as soon as it is read.
    return standing === 'held' || replica.halted.size > 0;
  }
}
