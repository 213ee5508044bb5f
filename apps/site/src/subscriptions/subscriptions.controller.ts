import { isDeepStrictEqual } from 'node:util';
import { Body, Controller, Delete, Get, Param, Post, Put, Query } from '@nestjs/common';
import {
  newSubscription,
  pageOf,
  subscriptionsQuery,
  subscriptionView,
  type Interest,
  type NewSubscription,
  type Page,
  type Subscription,
  type SubscriptionsQuery,
  type SubscriptionView,
} from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { ifVersionOf } from '../bookings/target.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Gives, Revises, Writes } from '../http/openapi.js';
import { pageById, sortedById } from '../http/paging.js';
import { Positions } from '../replica/positions.js';
import { Replica } from '../replica/replica.js';
import { Desk } from '../requests/desk.js';
import { notFound } from '../requests/refusals.js';
import type { AnswerBody } from '../requests/replies.js';
import { viewOfSubscription } from './subscription-view.js';
import { Subscriptions, type Subscribed } from './subscriptions.js';
import { Vetting } from './vetting.js';

const interestIn = ({ topic, filter, pattern, vacancy }: Interest): Interest => ({ topic, filter, pattern, vacancy });

/** What the log keeps of it outside the vault. */
const publicPartOf = ({ channels, pattern }: NewSubscription): Pick<Subscription, 'channels' | 'isPattern'> => ({
  channels,
  isPattern: pattern && true,
});

@Controller('subscriptions')
export class SubscriptionsController {
  constructor(
    private readonly desk: Desk,
    private readonly directory: DirectoryView,
    private readonly replica: Replica,
    private readonly positions: Positions,
    private readonly subscriptions: Subscriptions,
    private readonly vetting: Vetting,
  ) {}

  @Post()
  @Access('view')
  @Writes('Hear of a topic, of what passes a filter, of a pattern, or of a room that comes free', subscriptionView, 201)
  async subscribe(
    @TheCall() call: Call,
    @Body({ schema: newSubscription }) body: NewSubscription,
  ): Promise<AnswerBody> {
    const subscription = await this.vetting.termsOf(body, call.caller);
    const request = { userId: call.caller.id, ...publicPartOf(body), after: [...this.replica.numbers] };
    return this.desk.ask(call, { type: 'Subscribe', ...request }, { subscription });
  }

  @Get()
  @Access('signed-in')
  @Gives("One's own subscriptions, oldest first", pageOf(subscriptionView))
  async listSubscriptions(
    @TheCall() { caller }: Call,
    @Query({ schema: subscriptionsQuery }) query: SubscriptionsQuery,
  ): Promise<Page<SubscriptionView>> {
    const isWanted = ({ terms: { topic } }: Subscribed): boolean =>
      (!query.topic || query.topic === topic?.kind) &&
      (!query.topicId || (topic !== undefined && 'id' in topic && topic.id === query.topicId));
    const { items, next } = pageById(sortedById(await this.subscriptions.of(caller.id)), query, isWanted);
    return { items: items.map((each) => viewOfSubscription(each, this.directory)), next };
  }

  @Get(':id')
  @Access('signed-in')
  @Gives('One of them, also after its end', subscriptionView)
  async getSubscription(@TheCall() call: Call, @Param('id') id: string): Promise<SubscriptionView> {
    const subscribed = await this.#own(call, id);
    void call.reply.header('etag', `"${subscribed.version}"`);
    return viewOfSubscription(subscribed, this.directory);
  }

  @Put(':id')
  @Access('view')
  @Revises('Replace what it is for, its name and its channels', subscriptionView)
  async replaceSubscription(
    @TheCall() call: Call,
    @Param('id') subscriptionId: string,
    @Body({ schema: newSubscription }) body: NewSubscription,
  ): Promise<AnswerBody> {
    const old = await this.#own(call, subscriptionId);
    const subscription = await this.vetting.termsOf(body, call.caller, old);
    const goesOn = isDeepStrictEqual(interestIn(old.terms), interestIn(subscription));
    const request = { subscriptionId, ifVersion: ifVersionOf(call), ...publicPartOf(body) };
    const after = goesOn ? undefined : [...this.replica.numbers];
    return this.desk.ask(call, { type: 'ChangeSubscription', ...request, after }, { subscription });
  }

  @Post(':id/secret')
  @Access('signed-in')
  @Writes('Give its webhook a new secret, which signs everything from now on', subscriptionView)
  async renewWebhookSecret(@TheCall() call: Call, @Param('id') subscriptionId: string): Promise<AnswerBody> {
    await this.#own(call, subscriptionId);
    return this.desk.ask(call, { type: 'RenewWebhookSecret', subscriptionId });
  }

  @Delete(':id')
  @Access('signed-in')
  @Writes('End it. What it has put in the inbox stays, and what it has not sent is dropped', subscriptionView)
  async unsubscribe(@TheCall() call: Call, @Param('id') subscriptionId: string): Promise<AnswerBody> {
    await this.#own(call, subscriptionId);
    return this.desk.ask(call, { type: 'Unsubscribe', subscriptionId });
  }

  async #own({ caller }: Call, id: string): Promise<Subscribed> {
    const find = async (): Promise<Subscribed | undefined> => (await this.subscriptions.withIds([id]))[0];
    const found = (await find()) ?? (await this.positions.lookAgain(find));
    if (found?.userId !== caller.id) throw notFound('subscription', id);
    return found;
  }
}
