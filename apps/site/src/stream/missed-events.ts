import { Injectable } from '@nestjs/common';
import type { Decision } from '@roomlog/contracts';
import { eventsOf } from '@roomlog/domain';
import { matches, readsTexts } from '@roomlog/matching';
import { Cursor, frameOf, Turns } from '@roomlog/streaming';
import { BookingQueries } from '../bookings/booking-queries.js';
import { hiddenIf, Notices, type News } from '../bookings/notices.js';
import { decisionKey } from '../replica/entities.js';
import { PastDecisions } from '../replica/past-decisions.js';
import { subjectOf, type Dispatch } from './dispatch.js';
import { Subscribers, type Subscriber } from './subscriber.js';
import { Teller } from './teller.js';

const PAGE_EVENTS = 500;
const PAGE_DECISIONS = 2000;
const PAGES_AT_ONCE = 16;

/**
 * Sends a returning subscriber what happened while it was away, from the replica. Between pages it keeps only a cursor,
 * so that a slow reader costs no more than what has been written to it.
 */
@Injectable()
export class MissedEvents {
  readonly #turns = new Turns(PAGES_AT_ONCE);

  constructor(
    private readonly past: PastDecisions,
    private readonly bookings: BookingQueries,
    private readonly notices: Notices,
    private readonly teller: Teller,
  ) {}

  /** Sends the events after `seen`, up to the subscriber's head. */
  async send(subscriber: Subscriber, seen: Cursor): Promise<void> {
    const { outlet, head } = subscriber;
    for (let reached = seen; !reached.includes(head) && !outlet.closed; await outlet.drained()) {
      const from = reached;
      reached = await this.#turns.take(async () => (outlet.closed ? from : this.#sendPage(subscriber, from)));
    }
  }

  async #sendPage(subscriber: Subscriber, from: Cursor): Promise<Cursor> {
    const page: Dispatch[] = [];
    let [reached, decisions] = [subscriber.head, 0];
    for await (const { partition, decision, after } of this.#inTurn(from, subscriber.head)) {
      eventsOf(decision).forEach((event, index) => {
        const subject = subjectOf(event, decision);
        if (!subject || !(subject.news ? this.#mayWant(subscriber, subject.news) : subscriber.wantsInbox)) return;
        const id = new Cursor(after.logId, after.numbers, new Map([[partition, index], ...after.marks]));
        if (!from.hasTold(id)) page.push({ id, ...subject });
      });
      if (page.length < PAGE_EVENTS && ++decisions < PAGE_DECISIONS) continue;
      reached = after;
      break;
    }

    const alone = new Subscribers();
    alone.add(subscriber);
    const frames: Promise<string>[] = [];
    await this.teller.tell(await this.#underTodaysPrivacy(page), alone, (_, frame) =>
      frames.push(Promise.resolve(frame)),
    );
    // Also when nothing matched: a relay would take a long silence for death.
    subscriber.outlet.write((await Promise.all(frames)).join('') + frameOf(reached));
    return reached;
  }

  /** The decisions that were partly told go first. Whatever caused them was told in full. */
  async *#inTurn(from: Cursor, head: Cursor): AsyncGenerator<{ partition: number; decision: Decision; after: Cursor }> {
    const { logId, numbers } = from;
    const marks = new Map(from.marks);
    for (const partition of from.marks.keys()) {
      marks.delete(partition);
      const [decision] = (await this.past.withKeys([decisionKey(partition, numbers[partition] ?? 0)])).values();
      if (decision) yield { partition, decision, after: new Cursor(logId, numbers, new Map(marks)) };
    }
    for await (const { partition, decision, reached } of this.past.between(numbers, head.numbers))
      yield { partition, decision, after: new Cursor(logId, [...reached]) };
  }

  /** Spares reading the titles of what no filter wants. */
  #mayWant({ wishes }: Subscriber, news: News): boolean {
    const happening = this.notices.happeningOf(news, new Map());
    return wishes.some(({ conditions }) => readsTexts(conditions) || matches(conditions, happening));
  }

  async #underTodaysPrivacy(page: readonly Dispatch[]): Promise<readonly Dispatch[]> {
    if (page.length === 0) return page;
    const hidden = await this.bookings.privateAmong(page.flatMap(({ news }) => news?.event.booking.id ?? []));
    return page.map(({ news, ...rest }) => ({
      ...rest,
      news: news && { ...news, event: hiddenIf(hidden.has(news.event.booking.id), news.event) },
    }));
  }
}
