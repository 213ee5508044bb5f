import { Body, Controller, Delete, Get, Ip, Param, Post, Query } from '@nestjs/common';
import { pageOf, pairedView, pairing, screensQuery, screenTerms, screenView } from '@roomlog/contracts';
import type { Page, PairedView, Pairing, Screen, ScreensQuery, ScreenTerms, ScreenView } from '@roomlog/contracts';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { Access, TheCall, type Call } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { networkOf } from '../guests/allowances.js';
import { Gives, Refuses, Writes } from '../http/openapi.js';
import { pageById, sortedById } from '../http/paging.js';
import { Problem } from '../http/problem.js';
import { Positions } from '../replica/positions.js';
import { Desk } from '../requests/desk.js';
import { notFound, problemOf } from '../requests/refusals.js';
import type { AnswerBody } from '../requests/replies.js';
import { Submitter } from '../requests/submitter.js';
import { DEFAULT_PATIENCE } from '../site-settings.js';
import { ScreenKeys } from './screen-keys.js';
import { ScreenViews } from './screen-views.js';

const WRONG_CODES = { points: 30, duration: 600 };

@Controller('screens')
export class ScreensController {
  readonly #guesses = new RateLimiterMemory(WRONG_CODES);

  constructor(
    private readonly desk: Desk,
    private readonly submitter: Submitter,
    private readonly lookup: Lookup,
    private readonly directory: DirectoryView,
    private readonly positions: Positions,
    private readonly keys: ScreenKeys,
    private readonly views: ScreenViews,
  ) {}

  @Post()
  @Access('manage')
  @Writes('Add a door sign, a lobby board or a kiosk. The answer has its pairing code', screenView, 201)
  addScreen(@TheCall() call: Call, @Body({ schema: screenTerms }) terms: ScreenTerms): Promise<AnswerBody> {
    call.caller.require('manage', terms.hotelId);
    return this.desk.ask(call, { type: 'AddScreen', terms });
  }

  @Get()
  @Access('manage')
  @Gives("A hotel's screens that are not revoked", pageOf(screenView))
  async listScreens(
    @TheCall() { caller }: Call,
    @Query({ schema: screensQuery }) query: ScreensQuery,
  ): Promise<Page<ScreenView>> {
    await this.lookup.hotel(query.hotelId, caller, 'manage');
    const screens = [...this.directory.state.screens.values()].filter(({ hotelId }) => hotelId === query.hotelId);
    const { items, next } = pageById(sortedById(screens), query, ({ revoked }) => !revoked);
    return { items: items.map((screen) => this.views.viewOf(screen, caller)), next };
  }

  @Delete(':id')
  @Access('manage')
  @Writes("Revoke a screen's token. It goes blank at once", screenView)
  async revokeScreen(@TheCall() call: Call, @Param('id') screenId: string): Promise<AnswerBody> {
    const screen = await this.#find(() => this.directory.state.screens.get(screenId));
    if (!screen) throw notFound('screen', screenId);
    call.caller.require('manage', screen.hotelId);
    return this.desk.ask(call, { type: 'RevokeScreen', screenId });
  }

  @Post('pair')
  @Access('public')
  @Gives("Swap a pairing code for its screen's token. A code works once", pairedView)
  @Refuses(410)
  async pairScreen(@Ip() ip: string, @Body({ schema: pairing }) { code }: Pairing): Promise<PairedView> {
    // Counted first and given back later, or a burst of guesses would all pass.
    const { consumedPoints, msBeforeNext } = await this.#guesses.penalty(networkOf(ip));
    if (consumedPoints > WRONG_CODES.points) {
      const seconds = Math.ceil(msBeforeNext / 1000);
      throw new Problem(429, 'too-many-requests', 'Too many wrong codes. Try again in a few minutes.', {}, seconds);
    }
    const screen = await this.#find(() => this.keys.waitingFor(code));
    if (!screen) throw problemOf({ reason: 'code-spent' });
    await this.#guesses.reward(networkOf(ip));
    const request = { type: 'PairScreen', screenId: screen.id } as const;
    const answer = await this.submitter.submit(
      { id: this.submitter.newId(), actor: screen.id, request },
      DEFAULT_PATIENCE,
    );
    if (!answer)
      throw new Problem(503, 'site-behind', 'The log has not answered. Try again, with a new code if need be.');
    if (answer.outcome.status === 'refused') throw problemOf(answer.outcome.refusal);
    return { token: this.keys.tokenOf(screen) };
  }

  async #find(find: () => Screen | undefined): Promise<Screen | undefined> {
    return find() ?? this.positions.catchUp().then(find);
  }
}
