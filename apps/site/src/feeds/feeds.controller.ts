import { Body, Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import {
  feedsQuery,
  feedView,
  newFeed,
  pageOf,
  permits,
  type Feed,
  type FeedsQuery,
  type FeedTerms,
  type FeedView,
  type NewFeed,
  type Page,
} from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import type { Caller } from '../access/caller.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { Gives, Writes } from '../http/openapi.js';
import { pageById, sortedById } from '../http/paging.js';
import { Positions } from '../replica/positions.js';
import { Store } from '../replica/store.js';
import { Desk } from '../requests/desk.js';
import { notFound } from '../requests/refusals.js';
import type { AnswerBody } from '../requests/replies.js';
import type { FeedRow } from './entities.js';
import { FeedViews } from './feed-views.js';

type Ownership = Pick<FeedRow, 'ownerId' | 'hotelId'>;

@Controller('feeds')
export class FeedsController {
  constructor(
    private readonly desk: Desk,
    private readonly directory: DirectoryView,
    private readonly lookup: Lookup,
    private readonly positions: Positions,
    private readonly store: Store,
    private readonly views: FeedViews,
  ) {}

  @Post()
  @Access('view')
  @Writes('Make a calendar feed of a room, a hotel or a person, behind a secret URL', feedView, 201)
  async createFeed(@TheCall() call: Call, @Body({ schema: newFeed }) body: NewFeed): Promise<AnswerBody> {
    const terms = await this.#termsOf(body, call.caller);
    return this.desk.ask(call, { type: 'CreateFeed', ownerId: call.caller.id, terms });
  }

  @Get()
  @Access('signed-in')
  @Gives("One's own feeds or, for an admin, those of others at their hotels", pageOf(feedView))
  listFeeds(@TheCall() call: Call, @Query({ schema: feedsQuery }) query: FeedsQuery): Page<FeedView> {
    const { caller } = call;
    if (query.owner === 'others') caller.requireSomewhere('administer');
    const isWanted = (feed: Feed): boolean =>
      feed.ownerId === caller.id ? query.owner === 'me' : query.owner === 'others' && this.#oversees(caller, feed);
    const feeds = sortedById([...this.directory.state.feeds.values()].filter(isWanted));
    const { items, next } = pageById(feeds, query, () => true);
    return { items: items.map((feed) => this.views.viewOf(feed, call)), next };
  }

  @Delete(':id')
  @Access('signed-in')
  @Writes('Revoke it. Its URL never works again', feedView)
  async revokeFeed(@TheCall() call: Call, @Param('id') feedId: string): Promise<AnswerBody> {
    // The file has the revoked ones too, so a retry gets as far as its first answer.
    const find = async (): Promise<Ownership | undefined> =>
      (await this.store.read<Ownership>('SELECT ownerId, hotelId FROM feed WHERE id = ?', [feedId]))[0];
    const feed = (await find()) ?? (await this.positions.lookAgain(find));
    if (!feed || !(feed.ownerId === call.caller.id || this.#oversees(call.caller, feed)))
      throw notFound('feed', feedId);
    return this.desk.ask(call, { type: 'RevokeFeed', feedId });
  }

  async #termsOf({ kind, subjectId, sight }: NewFeed, caller: Caller): Promise<FeedTerms> {
    if (kind !== 'person') await this.lookup[kind](subjectId, caller, 'view');
    else if (subjectId === 'me' || subjectId === caller.id)
      return { kind, subjectId: caller.id, sight: sight ?? 'own' };
    else await this.#requireColleague(subjectId, caller);
    return { kind, subjectId, sight: sight ?? 'public' };
  }

  async #requireColleague(userId: string, caller: Caller): Promise<void> {
    caller.requireSomewhere('serve');
    const { roles } = await this.lookup.user(userId);
    const served = caller.hotelsWhere('serve');
    if (served !== 'all' && !served.some((hotelId) => permits(roles, 'view', hotelId))) throw notFound('user', userId);
  }

  /** A person's feed has no hotel, and is in the care of the admins where its owner has a role. */
  #oversees(caller: Caller, { ownerId, hotelId }: Ownership): boolean {
    const hotels = hotelId ? [{ hotelId }] : (this.directory.state.users.get(ownerId)?.roles ?? []);
    return hotels.some((each) => caller.may('administer', each.hotelId));
  }
}
