import { randomBytes } from 'node:crypto';
import { Body, Controller, HttpCode, Post, Req, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { companyDeparture, companyReturn, type CompanyDeparture, type CompanyReturn } from '@roomlog/contracts';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Access } from '../access/access.js';
import { Gives, Refuses } from '../http/openapi.js';
import { invalid } from '../http/problem.js';
import { Positions } from '../replica/positions.js';
import { ForBrowsers, newSession, Sessions, type NewSession } from '../sessions/sessions.js';
import { Origins } from '../web/origins.js';
import { Provider } from './provider.js';
import { Roster } from './roster.js';

@ApiTags('Sessions')
@Controller('company-sign-in')
export class CompanySignInController {
  constructor(
    private readonly provider: Provider,
    private readonly roster: Roster,
    private readonly origins: Origins,
    private readonly positions: Positions,
    private readonly sessions: Sessions,
  ) {}

  @Post()
  @HttpCode(200)
  @Access('public')
  @Gives("For the web app: where to send the browser, to sign in at the company's provider", companyDeparture)
  @ForBrowsers()
  @Refuses(400, 403, 404)
  async leaveForCompany(@Req() request: FastifyRequest): Promise<CompanyDeparture> {
    const ticket = randomBytes(32).toString('base64url');
    return { ticket, url: await this.provider.urlFor({ ticket, returnTo: this.#returnPageOf(request) }) };
  }

  @Post('return')
  @Access('public')
  @Gives("For the web app: sign in with the provider's answer", newSession, 201)
  @ForBrowsers()
  @Refuses(401, 403, 404)
  async returnFromCompany(
    @Body({ schema: companyReturn }) { ticket, query }: CompanyReturn,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<NewSession> {
    const colleague = await this.provider.whoReturned({ ticket, returnTo: this.#returnPageOf(reply.request) }, query);
    await this.positions.catchUp();
    const user = await this.roster.admit(this.provider.settings.issuer, colleague);
    return this.sessions.start(user, this.sessions.reached, reply);
  }

  /** The provider sends a browser only to those that are registered with it. */
  #returnPageOf(request: FastifyRequest): string {
    this.origins.requireOwnPage(request);
    const page = URL.parse('/company-sign-in', request.headers.origin);
    if (!page) throw invalid({ field: 'Origin', message: 'must be that of the page which signs in' });
    return page.href;
  }
}
