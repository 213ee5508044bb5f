import { applyDecorators, Body, Controller, Get, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { badge, hostsQuery, kioskWalkIn, pageOf, person, shownPass } from '@roomlog/contracts';
import type { Badge, HostsQuery, KioskWalkIn, Page, Person, Personal } from '@roomlog/contracts';
import type { ShownPass, VisitRequest, VisitView } from '@roomlog/contracts';
import { TheCall } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Gives, Writes } from '../http/openapi.js';
import { Problem, Queued } from '../http/problem.js';
import { Desk } from '../requests/desk.js';
import { notFound, problemOf } from '../requests/refusals.js';
import { wordsOf } from '../search/words.js';
import { dayAt, formatTime } from '../time/hotel-time.js';
import { colleaguesAt } from '../users/colleagues.js';
import { VisitQueries } from '../visits/visit-queries.js';
import { VisitViews } from '../visits/visit-views.js';
import { visitIdIn } from '../visits/visitor-pass.js';
import { ForScreens, requireKind, type ScreenCall } from './screen.guard.js';

/** A kiosk finds a host whose name is known, and lists nobody. */
const HOSTS = { leastLetters: 3, most: 5 };

const SignsVisitor = (summary: string, status?: number): MethodDecorator =>
  applyDecorators(ForScreens(), Writes(summary, badge, status));

@ApiTags('Screens')
@Controller('screen')
export class KioskController {
  constructor(
    private readonly desk: Desk,
    private readonly directory: DirectoryView,
    private readonly visits: VisitQueries,
    private readonly views: VisitViews,
  ) {}

  @Post('sign-in')
  @SignsVisitor('Sign in the visitor whose pass this is, on the day of their visit')
  async signInAtKiosk(@TheCall() call: ScreenCall, @Body({ schema: shownPass }) { pass }: ShownPass): Promise<Badge> {
    const visit = await this.#visitOf(pass, call);
    const { id: visitId, hotelId, status, start, end } = visit;
    const today = dayAt(this.directory.zoneOf(hotelId));
    if (status === 'arrived') return this.#badgeOf(visit);
    if (status === 'cancelled') throw problemOf({ reason: 'wrong-visit-status', status });
    if (Date.parse(start) >= today.end || Date.parse(end) <= today.start)
      throw new Problem(409, 'not-today', 'This pass is for another day. Please ask at the reception.');
    return this.#ask(call, { type: 'SignVisitorIn', hotelId, visitId });
  }

  @Post('sign-out')
  @SignsVisitor('Sign out the visitor whose pass this is')
  async signOutAtKiosk(@TheCall() call: ScreenCall, @Body({ schema: shownPass }) { pass }: ShownPass): Promise<Badge> {
    const visit = await this.#visitOf(pass, call);
    if (visit.status === 'left') return this.#badgeOf(visit);
    return this.#ask(call, { type: 'SignVisitorOut', hotelId: visit.hotelId, visitId: visit.id });
  }

  @Post('walk-in')
  @SignsVisitor('Sign in a visitor who has no pass', 201)
  walkInAtKiosk(@TheCall() call: ScreenCall, @Body({ schema: kioskWalkIn }) body: KioskWalkIn): Promise<Badge> {
    const { hotelId } = requireKind(call, 'kiosk');
    const { hostId, visitor } = body;
    if (hostId && !colleaguesAt(this.directory, hotelId).some(({ id }) => id === hostId))
      throw notFound('user', hostId);
    const visitId = this.desk.idFor(call, 'visit');
    return this.#ask(call, { type: 'ListVisitor', hotelId, visitId, terms: { hostId } }, { visitor });
  }

  @Get('hosts')
  @ForScreens()
  @Gives('For a kiosk: up to five hosts, by the first three letters or more of their names', pageOf(person))
  findHosts(@TheCall() call: ScreenCall, @Query({ schema: hostsQuery }) { q }: HostsQuery): Page<Person> {
    const { hotelId } = requireKind(call, 'kiosk');
    const wanted = wordsOf(q);
    const isEnough = wanted.some(({ length }) => length >= HOSTS.leastLetters);
    const found = colleaguesAt(this.directory, hotelId).filter(({ name }) => {
      const words = wordsOf(name);
      // A short name is given whole.
      const isNamed = isEnough || (wanted.length > 0 && wanted.every((word) => words.includes(word)));
      return isNamed && wanted.every((part) => words.some((word) => word.startsWith(part)));
    });
    return { items: found.slice(0, HOSTS.most), next: null };
  }

  async #visitOf(pass: string, call: ScreenCall): Promise<VisitView> {
    const { hotelId } = requireKind(call, 'kiosk');
    const id = visitIdIn(this.directory, pass);
    const visit = id ? await this.#viewOf(id) : undefined;
    if (visit?.hotelId === hotelId && visit.visitor) return visit;
    throw new Problem(404, 'visit-not-found', 'This is no pass for this hotel. Please ask at the reception.');
  }

  /** At a site that is cut off they are let in all the same, and are on its roll call. */
  async #ask(call: ScreenCall, request: VisitRequest, personal?: Personal): Promise<Badge> {
    await this.desk.ask(call, request, personal).catch(async (error: unknown) => {
      if (error instanceof Queued) return;
      // A scanner can read a pass twice before the first is answered.
      const wanted = request.type === 'SignVisitorIn' ? 'arrived' : 'left';
      const isRefused = error instanceof Problem && 'code' in error.body && error.body.code === 'wrong-visit-status';
      if (!isRefused || (await this.visits.get(request.visitId)).status !== wanted) throw error;
    });
    return this.#badgeOf(await this.#viewOf(request.visitId));
  }

  async #viewOf(id: string): Promise<VisitView> {
    return this.views.viewOf(await this.visits.get(id));
  }

  #badgeOf({ visitor, host, hotelId, pass }: VisitView): Badge {
    const date = formatTime(Date.now(), this.directory.zoneOf(hotelId)).slice(0, 10);
    return { name: visitor?.name ?? '', company: visitor?.company || undefined, host, date, pass };
  }
}
