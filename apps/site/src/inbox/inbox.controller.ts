import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import {
  inboxItem,
  inboxQuery,
  inboxReading,
  pageOf,
  unreadView,
  type InboxItem,
  type InboxQuery,
  type InboxReading,
  type Page,
  type UnreadView,
} from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { Gives, Writes } from '../http/openapi.js';
import { Desk } from '../requests/desk.js';
import type { AnswerBody } from '../requests/replies.js';
import { Inbox } from './inbox.js';

@Controller('inbox')
export class InboxController {
  constructor(
    private readonly desk: Desk,
    private readonly inbox: Inbox,
  ) {}

  @Get()
  @Access('signed-in')
  @Gives("One's notifications, newest first. The subscription `own` stands for one's own bookings", pageOf(inboxItem))
  listInbox(@TheCall() { caller }: Call, @Query({ schema: inboxQuery }) query: InboxQuery): Promise<Page<InboxItem>> {
    return this.inbox.page(caller, query);
  }

  @Get('unread')
  @Access('signed-in')
  @Gives('How many of them are unread', unreadView)
  countUnread(@TheCall() { caller }: Call): Promise<UnreadView> {
    return this.inbox.unread(caller);
  }

  @Post('read')
  @Access('signed-in')
  @Writes('Mark some as read or, with `through` from the count, all', unreadView)
  markRead(@TheCall() call: Call, @Body({ schema: inboxReading }) body: InboxReading): Promise<AnswerBody> {
    return this.desk.ask(call, { type: 'ReadInbox', userId: call.caller.id, ...body });
  }
}
