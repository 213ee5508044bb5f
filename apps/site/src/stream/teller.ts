import { Injectable, Logger } from '@nestjs/common';
import type { Sight } from '@roomlog/contracts';
import { frameOf, type Cursor } from '@roomlog/streaming';
import type { Caller } from '../access/caller.js';
import { publicSightOf, sightOf } from '../access/privacy.js';
import { Notices, type News } from '../bookings/notices.js';
import type { Values } from '../replica/personal-values.js';
import { Tokens } from '../sessions/tokens.js';
import type { Dispatch, InboxEvent } from './dispatch.js';
import { InboxNews } from './inbox-news.js';
import type { Subscriber, Subscribers } from './subscriber.js';

/** An inbox's news is looked up, and can wait for another partition, so its frame is only promised. */
export type Deliver = (subscriber: Subscriber, frame: string | Promise<string>, id: Cursor) => void;

/** Says who is told of each event and in what words, live and on resuming, by what each may see at this moment. */
@Injectable()
export class Teller {
  constructor(
    private readonly notices: Notices,
    private readonly inboxNews: InboxNews,
    private readonly tokens: Tokens,
  ) {}

  async tell(dispatches: readonly Dispatch[], subscribers: Subscribers, deliver: Deliver): Promise<void> {
    const values = await this.notices.valuesOf(dispatches.flatMap(({ news }) => news ?? []));
    for (const { id, news, inbox } of dispatches) {
      if (news) this.#tellStep(id, news, values, subscribers, deliver);
      else if (inbox) this.#tellUsers(id, inbox, subscribers, deliver);
      else this.#beat(id, subscribers, deliver);
    }
  }

  /** It ends a stream whose session has ended. */
  callerOf({ session, outlet }: Subscriber): Caller | undefined {
    const caller = this.tokens.callerOf(session);
    if (!caller) outlet.end();
    return caller;
  }

  #tellStep(id: Cursor, news: News, values: Values, subscribers: Subscribers, deliver: Deliver): void {
    const sightFor = (subscriber: Subscriber): Sight => {
      const caller = this.callerOf(subscriber);
      return caller ? (subscriber.isPublic ? publicSightOf : sightOf)(caller, news.event.booking) : 'nothing';
    };
    const word = (sight: Sight): string => {
      const notice = this.notices.noticeOf(news, values, sight);
      return frameOf(id, { type: notice.type, json: JSON.stringify(notice) });
    };
    const frames: Partial<Record<Sight, string>> = {};
    for (const [subscriber, sight] of subscribers.match(this.notices.happeningOf(news, values), sightFor))
      deliver(subscriber, (frames[sight] ??= word(sight)), id);
  }

  #tellUsers(id: Cursor, inbox: InboxEvent, subscribers: Subscribers, deliver: Deliver): void {
    const frames: Promise<string>[] = [];
    for (const [userId, coming] of this.inboxNews.word(inbox, subscribers)) {
      const frame = coming.then((event) => (event ? frameOf(id, event) : ''));
      frames.push(frame);
      for (const subscriber of subscribers.withInboxOf(userId) ?? [])
        if (this.callerOf(subscriber)) deliver(subscriber, frame, id);
    }
    Promise.all(frames).catch((error: unknown) =>
      new Logger('Stream').warn(`Ending the streams that wait for an inbox's news: ${String(error)}`),
    );
  }

  #beat(id: Cursor, subscribers: Subscribers, deliver: Deliver): void {
    const frame = frameOf(id);
    for (const subscriber of subscribers) if (this.callerOf(subscriber)) deliver(subscriber, frame, id);
  }
}
