import { Injectable } from '@nestjs/common';
import type { MailroomEvent, MailView, ResentView, SubscriptionView, UnreadView } from '@roomlog/contracts';
import type { Call } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Inbox } from '../inbox/inbox.js';
import type { PersonalRow } from '../replica/entities.js';
import { Addresses } from './addresses.js';
import { viewOfSubscription } from './subscription-view.js';
import { Subscriptions } from './subscriptions.js';

export type MailroomAnswer = SubscriptionView | UnreadView | ResentView | MailView;

@Injectable()
export class MailroomReplies {
  constructor(
    private readonly directory: DirectoryView,
    private readonly subscriptions: Subscriptions,
    private readonly addresses: Addresses,
    private readonly inbox: Inbox,
  ) {}

  async to(event: MailroomEvent, { caller, reply }: Call, atHand?: PersonalRow): Promise<MailroomAnswer> {
    if (event.type === 'InboxRead') return this.inbox.unread(caller);
    if (event.type === 'DeliveriesRequeued') return { ids: event.ids };
    if (event.type === 'LettersSwitched') return this.addresses.viewOf(event.recipient);
    const [subscribed] =
      'subscription' in event ? await this.subscriptions.withTerms([event.subscription], atHand) : [];
    if (!subscribed) throw new Error(`no reply is defined for ${event.type}`);
    void reply.header('etag', `"${subscribed.version}"`);
    return viewOfSubscription(subscribed, this.directory);
  }
}
