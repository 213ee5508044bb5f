import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, Logger } from '@nestjs/common';
import type { Rota } from '@roomlog/domain';
import type { Folded, Projection } from '../replica/replica.js';
import { DEFAULT_TAKEOVER } from '../site-settings.js';
import { Office, Relieved, Shift } from './shift.js';

type Post = NonNullable<Rota['post']>;

/** Between rounds, so that under load each has a few hundred decisions. */
const PACE = 50;
/** While something is overdue that only a tick can bring. */
const OVERDUE_PACE = 1000;
/** A machine's clock can jump. */
const LONGEST_WAIT = 60_000;
/** In the time that a sorter is given. */
const LOOKS = 10;

/**
 * One site at a time turns decisions into notifications: the one that posted last. Another steps in when the bookmark has
 * been left behind for too long. There is no lease and no heartbeat, as the log takes only one post after each.
 */
@Injectable()
export class Sorter implements Projection {
  readonly #takeover: number;
  #shift: Shift | undefined;
  #stopped = false;

  constructor(private readonly office: Office) {
    this.#takeover = office.settings.takeover ?? DEFAULT_TAKEOVER;
    office.replica.project(this);
  }

  fold(folded: Folded): void {
    this.#shift?.note(folded);
  }

  /** What is left unsorted at a stop is sorted after it, here or elsewhere. */
  stop(): void {
    this.#stopped = true;
  }

  async run(): Promise<void> {
    const { replica, rota, settings, submitter } = this.office;
    // On a log that has never been sorted, nobody is to hear of the past.
    const bookmark = { through: [...replica.numbers], clock: Date.now(), reminded: Date.now() };
    while (!this.#stopped) {
      try {
        const { post } = rota.state;
        if (!post) await submitter.insist({ type: 'PostNotifications', follows: 0, bookmark, notifications: [] });
        else if (post.site === settings.name) await this.#work(post);
        else if (await this.#seesNeglect()) await this.#stepIn();
      } catch (error) {
        if (this.#stopped) return;
        if (!(error instanceof Relieved)) new Logger('Sorter').warn(`Starting again: ${String(error)}`);
        await sleep(this.#takeover / LOOKS, undefined, { ref: false });
      } finally {
        this.#shift = undefined;
      }
    }
  }

  /** Whether a partition's bookmark, or what the clock brings, has been left alone for too long. Posts on the rest do not count. */
  async #seesNeglect(): Promise<boolean> {
    const { replica, rota } = this.office;
    // Sites that differ in patience do not all step in at once.
    const step = (this.#takeover / LOOKS) * (1 + Math.random() / 5);
    const site = rota.state.post?.site;
    let [behind, late] = [replica.numbers.map(() => 0), 0];
    for (let before = rota.state.post; before;) {
      await sleep(step, undefined, { ref: false });
      const { post } = rota.state;
      if (this.#stopped || !post || post.site !== site) break;
      const [{ through, wake = Infinity }, earlier] = [post.bookmark, before.bookmark.through];
      const leads = replica.numbers.map((number, partition) => number - (through[partition] ?? 0));
      behind = behind.map((looks, partition) =>
        (leads[partition] ?? 0) > 0 && through[partition] === earlier[partition] ? looks + 1 : 0,
      );
      late = post === before && wake <= Date.now() ? late + 1 : 0;
      if (Math.max(late, ...behind) > LOOKS && leads.every((lead) => lead >= 0)) return true;
      before = post;
    }
    return false;
  }

  /** A sorter that is stuck on one partition may still be posting, and so get in first. */
  async #stepIn(): Promise<void> {
    const { rota, submitter } = this.office;
    const site = rota.state.post?.site;
    for (let post, tries = 0; tries < LOOKS && (post = rota.state.post) && post.site === site; tries++)
      await submitter.insist({
        type: 'PostNotifications',
        follows: post.decision,
        bookmark: post.bookmark,
        notifications: [],
      });
  }

  async #work(last: Post): Promise<void> {
    const { replica, positions, rota, settings } = this.office;
    // Taking the subscriptions in is costly, and useless while the log is away.
    await positions.reachEnd(replica.directoryPartition);
    if (rota.state.post !== last) return;
    const shift = (this.#shift = new Shift(this.office, last));
    await shift.begin();

    // The bookmark is brought up to date well before others would step in.
    for (let reportBy = Infinity; !this.#stopped && rota.state.post?.site === settings.name;) {
      await shift.round();
      reportBy = shift.isAhead ? Math.min(reportBy, Date.now() + this.#takeover / 3) : Infinity;
      if (reportBy <= Date.now()) {
        await shift.post();
        reportBy = Infinity;
      }
      await sleep(PACE, undefined, { ref: false });
      const now = Date.now();
      const due = shift.nextDue > now - PACE ? shift.nextDue : now + OVERDUE_PACE;
      const wait = Math.max(0, Math.min(due - now, reportBy - now, LONGEST_WAIT));
      await replica.progress.until(() => shift.hasDecisions || this.#stopped, wait);
    }
  }
}
