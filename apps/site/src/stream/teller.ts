import { Injectable } from '@nestjs/common';
import type { Sight } from '@roomlog/contracts';
import { frameOf, type Cursor, type StreamEvent } from '@roomlog/streaming';
import type { Caller } from '../access/caller.js';
import { publicSightOf, sightOf } from '../access/privacy.js';
import { Notices, type News } from '../bookings/notices.js';
import type { Values } from '../replica/personal-values.js';
import { Tokens } from '../sessions/tokens.js';
import type { Dispatch } from './dispatch.js';
import { InboxNews } from './inbox-news.js';
import type { Subscriber, Subscribers } from './subscriber.js';

export type Deliver = (subscriber: Subscriber, frame: string, id: Cursor) => void;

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
      else if (inbox) this.#tellUsers(id, await this.inboxNews.word(inbox, subscribers), subscribers, deliver);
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

  #tellUsers(id: Cursor, events: Map<string, StreamEvent>, subscribers: Subscribers, deliver: Deliver): void {
    for (const [userId, event] of events) {
      const frame = frameOf(id, event);
      for (const subscriber of subscribers.withInboxOf(userId) ?? [])
        if (this.callerOf(subscriber)) deliver(subscriber, frame, id);
    }
  }

  #beat(id: Cursor, subscribers: Subscribers, deliver: Deliver): void {
    const frame = frameOf(id);
    for (const subscriber of subscribers) if (this.callerOf(subscriber)) deliver(subscriber, frame, id);
  }
}
