import { setImmediate as breathe } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import type { Bookmark, Instant } from '@roomlog/contracts';
import { eventsOf, type Rota } from '@roomlog/domain';
import { PastDecisions } from '../replica/past-decisions.js';
import { Positions } from '../replica/positions.js';
import { Replica, type Folded } from '../replica/replica.js';
import { Submitter } from '../requests/submitter.js';
import { SiteSettings } from '../site-settings.js';
import { Subscriptions } from '../subscriptions/subscriptions.js';
import { LogTime } from '../time/log-time.js';
import { LogClocks } from './log-clocks.js';
import { RotaView } from './rota-view.js';
import { Shelves, SortingDesk } from './sorting-desk.js';

/** What a shift works with. */
@Injectable()
export class Office {
  constructor(
    readonly settings: SiteSettings,
    readonly replica: Replica,
    readonly positions: Positions,
    readonly past: PastDecisions,
    readonly submitter: Submitter,
    readonly time: LogTime,
    readonly rota: RotaView,
    readonly subscriptions: Subscriptions,
    readonly shelves: Shelves,
  ) {}
}

/** Another site has posted, and is the sorter now. */
export class Relieved extends Error {}

/** More decisions than this are not kept waiting in memory, but read back from the replica. */
const MOST_FRESH = 10_000;
const PAGE = 500;
const FULL_BAG = 900;
const MOST_DONE = 500;

/** One site's turn at sorting: from the last post's bookmark, until another site posts. */
export class Shift {
  readonly #desk: SortingDesk;
  readonly #clocks: LogClocks;
  readonly #sorted: number[];
  /** Subscriptions that the desk has not seen as they now are. */
  readonly #changed = new Set<string>();
  /** Everything that was folded since the last round began, if that is known. */
  #fresh: Folded[] | undefined;
  #last: NonNullable<Rota['post']>;

  constructor(
    private readonly office: Office,
    last: NonNullable<Rota['post']>,
  ) {
    this.#last = last;
    this.#desk = new SortingDesk(office.shelves, last.bookmark);
    this.#clocks = new LogClocks(office.replica, office.submitter, last.bookmark.clock);
    this.#sorted = office.replica.numbers.map((_, partition) => last.bookmark.through[partition] ?? 0);
  }

  get hasDecisions(): boolean {
    return this.#fresh?.length !== 0;
  }

  get nextDue(): Instant {
    return this.#desk.nextDue;
  }

  /** Whether other sites would take the log's bookmark for neglect. */
  get isAhead(): boolean {
    const { through, wake } = this.#bookmark();
    return !isDeepStrictEqual([through, wake], [this.#last.bookmark.through, this.#last.bookmark.wake]);
  }

  note(folded: Folded): void {
    if (this.#fresh && this.#fresh.push(folded) > MOST_FRESH) this.#fresh = undefined;
    for (const event of folded.events) if ('subscription' in event) this.#changed.add(event.subscription.id);
  }

  /** Takes the subscriptions in, and shows the patterns again what the last sorter had shown them. */
  async begin(): Promise<void> {
    const { positions, subscriptions, past } = this.office;
    await positions.reach(this.#sorted);
    for await (const page of subscriptions.all()) for (const subscribed of page) this.#desk.enrol(subscribed);
    const { patterns } = this.#desk;
    if (patterns.horizon === undefined) return;
    for await (const page of this.#readBack(await past.positionAt(patterns.horizon, this.#sorted), this.#sorted)) {
      const values = await this.#desk.valuesOf(page);
      for (const folded of page) this.#desk.recall(folded, values);
    }
    patterns.advance(patterns.clock);
  }

  async round(): Promise<void> {
    const { replica, positions, subscriptions } = this.office;
    const desk = this.#desk;
    const [head, fresh] = [[...replica.numbers], this.#fresh];
    this.#fresh = [];
    // Partitions arrive in any order. A subscription that was answered before these decisions is in the log by now.
    await positions.reachEnd(replica.directoryPartition);
    const changed = [...this.#changed];
    this.#changed.clear();
    for (const subscribed of await subscriptions.withIds(changed)) desk.enrol(subscribed);

    for await (const page of fresh ? [fresh] : this.#readBack(this.#sorted, head)) {
      const values = await desk.valuesOf(page);
      await desk.tellVisitors(page);
      for (const folded of page) {
        desk.sort(folded, values);
        this.#clocks.note(folded.partition, folded.decision);
        this.#sorted[folded.partition] = folded.decision.n;
        if (desk.mailbag.size >= FULL_BAG) await this.post();
      }
    }
    const now = desk.goesByTime ? await this.office.time.now() : Date.now();
    await desk.attendToTime(this.#clocks.least, now);
    if (desk.patterns.nextDue <= now) this.#clocks.urge(desk.patterns.nextDue);
    if (desk.mailbag.size > 0 || desk.done.length > 0) await this.post();
  }

  /** The bookmark moves with the last of them. Whatever a successor then posts again has the same id. */
  async post(): Promise<void> {
    const { submitter, rota } = this.office;
    const { mailbag, done } = this.#desk;
    const posts = mailbag.empty();
    for (let notifications; (notifications = posts.shift() ?? (done.length > 0 ? [] : undefined));) {
      const { decision: follows, bookmark } = this.#last;
      const ending = posts.length === 0 && {
        bookmark: this.#bookmark(),
        done: done.length > 0 ? done.splice(0, MOST_DONE) : undefined,
      };
      const isHeard = await submitter.insist({
        type: 'PostNotifications',
        follows,
        bookmark,
        notifications,
        ...ending,
      });
      const { post } = rota.state;
      if (!isHeard || post?.site !== this.office.settings.name) throw new Relieved();
      this.#last = post;
    }
  }

  #bookmark(): Bookmark {
    const { patterns, reminded, nextDue } = this.#desk;
    return {
      through: [...this.#sorted],
      clock: patterns.clock,
      reminded,
      wake: nextDue < Infinity ? Math.ceil(nextDue) : undefined,
    };
  }

  async *#readBack(from: readonly number[], to: readonly number[]): AsyncGenerator<Folded[]> {
    let page: Folded[] = [];
    for await (const { partition, decision } of this.office.past.between(from, to)) {
      if (page.push({ partition, decision, events: eventsOf(decision), stored: undefined }) < PAGE) continue;
      yield page;
      page = [];
      await breathe();
    }
    yield page;
  }
}
