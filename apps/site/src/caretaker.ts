import { setTimeout as sleep } from 'node:timers/promises';
import { Logger } from '@nestjs/common';
import type { StatusView } from '@roomlog/contracts';
import { isCorruption, removeDatabase, whenCorrupt } from '@roomlog/sqlite';
import { ClosedDoor } from './http/closed-door.js';
import { mustStartAlone } from './link/without-log.js';
import { filesOf, type SiteFiles } from './replica/files.js';
import { retireReplica } from './replica/open-replica.js';
import { clearAbandoned, isNextReady, switchToNext } from './replica/rebuild.js';
import { Repairs } from './replica/repairs.js';
import { tidyCopies } from './replica/set-aside.js';
import { SiteRun, type Opening } from './site-run.js';
import type { SiteSettings } from './site-settings.js';

const ROUND = 250;

/** Keeps a site in service on one port, and starts it afresh whenever it gets another replica, or loses an index. */
export class Caretaker {
  readonly #logger = new Logger('Replica');
  readonly #files: SiteFiles;
  readonly #door = new ClosedDoor();
  readonly #repairs = new Repairs();
  readonly #stopped = new AbortController();
  readonly #corrupt = new Set<string>();
  readonly #watches: Disposable[] = [];
  #run: SiteRun | undefined;
  #rounds: Promise<void> | undefined;
  #restarting: Promise<void> | undefined;
  #opens = false;
  /** The run, and its last erasure, for which the copies were last tidied. */
  #tidied: { run?: SiteRun; lastErasure?: number } = {};

  constructor(private settings: SiteSettings) {
    this.#files = filesOf(settings);
  }

  /** Gives the port. */
  async start(): Promise<number> {
    for (const file of [this.#files.replica, ...this.#files.indexes])
      this.#watches.push(whenCorrupt(file, () => this.#corrupt.add(file)));
    const { port } = await this.#startRun();
    this.settings = Object.assign({}, this.settings, { port });
    this.#rounds = this.#makeRounds();
    return port;
  }

  async open(): Promise<Opening> {
    this.#opens = true;
    for (;;) {
      await this.#restarting;
      const run = this.#run;
      if (!run) throw new Error('the site has no replica to serve from');
      const opening = await run.open().catch((error: unknown) => {
        if (run === this.#run && this.#corrupt.size === 0) throw error;
      });
      if (this.#stopped.signal.aborted) return opening ?? { loadedSample: false };
      if (opening && run === this.#run) return opening;
      await sleep(ROUND);
    }
  }

  get isServing(): boolean {
    return this.#run?.isServing ?? false;
  }

  async status(): Promise<StatusView | undefined> {
    return this.#run?.status();
  }

  async close(): Promise<void> {
    this.#stopped.abort();
    await Promise.all([this.#rounds, this.#run?.close()]);
    await this.#run?.close();
    this.#door.remove();
    for (const watch of this.#watches) watch[Symbol.dispose]();
  }

  async #startRun(): Promise<SiteRun> {
    for (;;) {
      const alone = !this.#corrupt.has(this.#files.replica) && (await mustStartAlone(this.settings));
      await this.#putInOrder(alone);
      try {
        return (this.#run = await SiteRun.start(this.settings, alone, () => this.#door.remove()));
      } catch (error) {
        if (!isCorruption(error) || this.#corrupt.size === 0) throw error;
      }
    }
  }

  async #putInOrder(alone: boolean): Promise<void> {
    const { settings } = this;
    await clearAbandoned(this.#files);
    if (!alone && (await isNextReady(this.#files, settings.log))) {
      await switchToNext(this.#files);
      this.#logger.log('Switched to the rebuilt replica.');
    } else if (this.#corrupt.has(this.#files.replica)) {
      this.#repairs.allow(this.#files.replica);
      await retireReplica(settings, 'is corrupt');
    } else {
      for (const index of this.#corrupt) {
        this.#repairs.allow(index);
        await removeDatabase(index);
        this.#logger.warn(`${index} is corrupt, and is being made anew.`);
      }
    }
    this.#corrupt.clear();
  }

  async #makeRounds(): Promise<void> {
    const { signal } = this.#stopped;
    while (await sleep(ROUND, true, { signal, ref: false }).catch(() => false)) {
      try {
        await clearAbandoned(this.#files);
        await ((await this.#needsRestart()) ? (this.#restarting = this.#restart()) : this.#tidy());
      } catch (error) {
        if (!signal.aborted) this.#logger.warn(`Could not look after the replica's files: ${String(error)}`);
        await sleep(40 * ROUND, true, { signal, ref: false }).catch(() => {});
      }
    }
  }

  async #needsRestart(): Promise<boolean> {
    const link = this.#run?.link;
    if (link?.leadsElsewhere) return true;
    // A new replica needs the log. Until then the old one serves what it can.
    if (link?.isCutOff) return this.#corrupt.size > 0 && !this.#corrupt.has(this.#files.replica);
    return (link && this.#corrupt.size > 0) || isNextReady(this.#files, this.settings.log);
  }

  async #restart(): Promise<void> {
    const { host, port } = this.settings;
    const old = this.#run;
    this.#run = undefined;
    try {
      await old?.close(() => this.#door.shut(host, port, 'This site is changing to a new replica.').catch(() => {}));
      if (this.#stopped.signal.aborted) return;
      const run = await this.#startRun();
      if (this.#opens) run.open().catch((error: unknown) => this.#logger.error(`Could not open: ${String(error)}`));
    } catch (error) {
      this.#logger.error(`HALTED: ${(error as Error).message}.`);
      await this.#door.shut(host, port, 'This site has no replica to serve from. Its log says why.').catch(() => {});
    }
  }

  async #tidy(): Promise<void> {
    const run = this.#run;
    if (!run?.link.hasCaughtUp || run.link.isCutOff) return;
    const { reached } = run;
    if (run === this.#tidied.run && reached.lastErasure === this.#tidied.lastErasure) return;
    await tidyCopies(this.#files.replica, this.settings.log, reached);
    this.#tidied = { run, lastErasure: reached.lastErasure };
  }
}
