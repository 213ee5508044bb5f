import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, Logger } from '@nestjs/common';
import type { Instant } from '@roomlog/contracts';
import { DAY, MINUTE } from '@roomlog/domain';
import { isWithin } from '../bookings/selection.js';
import { DirectoryView } from '../directory/directory-view.js';
import { decisionKey } from '../replica/entities.js';
import { PastDecisions } from '../replica/past-decisions.js';
import { Replica } from '../replica/replica.js';
import { ABOUT_VISIT, KEPT } from '../replica/safe.js';
import { Store } from '../replica/store.js';
import { DEFAULT_TAKEOVER, SiteSettings } from '../site-settings.js';
import { RotaView } from '../sorting/rota-view.js';
import { LogTime } from '../time/log-time.js';
import { Shredder } from './shredder.js';

const RETENTION_EVERY = 6 * 60 * MINUTE;
/** Other reads get their turn between pages. */
const PAGE = 5000;
/** Each erasure has every site write its search index afresh. */
const MOST_AT_ONCE = 100_000;

const longAfter = (time: string, table: string): string =>
  `coalesce(${time} + (?2 ->> ('$."' || ${table}.hotelId || '"')) < ?3, 0)`;

/** The dates of a series, and the parts of an event, share their values, so the last of them counts. */
const HAS_RUN_OUT = `CASE
  WHEN about GLOB '${ABOUT_VISIT}*' THEN (
    SELECT ${longAfter('max(coalesce(booking."end", visit."end"), coalesce(leftAt, arrivedAt, 0))', 'visit')}
    FROM visit LEFT JOIN booking ON booking.id = bookingId WHERE visit.id = substr(about, ${ABOUT_VISIT.length + 1}))
  WHEN about GLOB 'fault-*' THEN (SELECT ${longAfter('fixedAt', 'fault')} FROM fault WHERE fault.id = replace(about, '/photo', ''))
  ELSE (SELECT min(${longAfter('"end"', 'booking')}) FROM booking WHERE ${isWithin('booking.id', 'about')}) END`;

/** Erases what nobody asks for: stray values, and those whose hotel's retention has run out. */
@Injectable()
export class Upkeep {
  #strays = -1;
  /** The time at the last round or, before the first, of the last decision. */
  #lastSeen = 0;
  /** By the steady clock. */
  #waitsUntil = 0;
  #retention = { periods: '', at: 0 };

  constructor(
    private readonly settings: SiteSettings,
    private readonly replica: Replica,
    private readonly store: Store,
    private readonly directory: DirectoryView,
    private readonly past: PastDecisions,
    private readonly rota: RotaView,
    private readonly time: LogTime,
    private readonly shredder: Shredder,
  ) {}

  async run(): Promise<void> {
    this.#lastSeen = await this.#lastDecided().catch(() => 0);
    for (;;) {
      // Every site finds the same strays, and the first to ask clears the others' lists.
      await sleep((this.settings.takeover ?? DEFAULT_TAKEOVER) * (1 + Math.random()), undefined, { ref: false });
      if (this.replica.stopped) return;
      try {
        this.#watchTheClock();
        await this.#eraseStrays();
        // One site is enough, and there is always one that sorts.
        if (this.rota.state.post?.site === this.settings.name) await this.#applyRetention();
      } catch (error) {
        if (!this.replica.stopped) new Logger('Erasure').warn(`Will try again: ${String(error)}`);
      }
    }
  }

  async #lastDecided(): Promise<Instant> {
    const keys = this.replica.numbers.map((number, partition) => decisionKey(partition, number));
    return Math.max(0, ...Array.from((await this.past.withKeys(keys)).values(), ({ at }) => at));
  }

  /** Where the log runs on this machine, its time is as wrong as this clock. An operator gets a day to put that right. */
  #watchTheClock(): void {
    if (this.#lastSeen > 0 && Date.now() - this.#lastSeen > DAY) this.#waitsUntil = performance.now() + DAY;
    this.#lastSeen = Date.now();
  }

  async #eraseStrays(): Promise<void> {
    const { strays } = this.replica.safe;
    if (strays === this.#strays) return;
    const rows = await this.store.read<{ id: string }>('SELECT id FROM stray');
    await this.shredder.insist(
      rows.map(({ id }) => id),
      'stray',
    );
    this.#strays = strays;
  }

  async #applyRetention(): Promise<void> {
    const limited = [...this.directory.state.hotels.values()].flatMap(({ id, retentionDays }) =>
      retentionDays ? [[id, retentionDays * DAY] as const] : [],
    );
    const periods = JSON.stringify(Object.fromEntries(limited));
    if (limited.length === 0 || performance.now() < this.#waitsUntil) return;
    const now = await this.time.now();
    if (periods === this.#retention.periods && now < this.#retention.at + RETENTION_EVERY) return;
    const [{ last = 0 } = {}] = await this.store.read<{ last?: number }>('SELECT max(rowid) AS last FROM personal');
    const ids: string[] = [];
    for (let after = 0; after < last; after += PAGE) {
      const rows = await this.store.database.read<{ id: string }>(
        `SELECT id FROM personal WHERE rowid > ?1 AND rowid <= ?1 + ${PAGE} AND ${KEPT} AND ${HAS_RUN_OUT}`,
        [after, periods, now],
      );
      ids.push(...rows.map(({ id }) => id));
      if (ids.length >= MOST_AT_ONCE) await this.shredder.insist(ids.splice(0), 'retention');
    }
    await this.shredder.insist(ids, 'retention');
    this.#retention = { periods, at: now };
  }
}
