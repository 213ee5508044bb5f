import { Injectable } from '@nestjs/common';
import type { SessionView } from '@roomlog/contracts';
import { parseCookie, stringifySetCookie } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { DirectoryView } from '../directory/directory-view.js';
import { SiteSettings } from '../site-settings.js';
import { isFromWebApp, Origins } from '../web/origins.js';

/** Where a browser keeps its token, out of reach of scripts. */
@Injectable()
export class SessionCookie {
  constructor(
    private readonly directory: DirectoryView,
    private readonly origins: Origins,
    private readonly settings: SiteSettings,
  ) {}

  /** A browser sends the cookie whichever page asks it to, so a write must also come from one of ours. */
  tokenOf(request: FastifyRequest): string | undefined {
    const token = parseCookie(request.headers.cookie ?? '')[this.#name()];
    if (token && request.method !== 'GET' && request.method !== 'HEAD') this.origins.requireOwnPage(request);
    return token;
  }

  /** The body of the answer. The web app gets its token as a cookie instead. */
  handOver(session: SessionView, reply: FastifyReply): SessionView | Omit<SessionView, 'token'> {
    if (!isFromWebApp(reply.request)) return session;
    this.origins.requireOwnPage(reply.request);
    const { token, ...rest } = session;
    // An age, not a date, as the clock of a desk's computer may be wrong.
    this.#set(reply, token, Math.ceil((Date.parse(session.expires) - Date.now()) / 1000));
    return rest;
  }

  clear(reply: FastifyReply): void {
    if (isFromWebApp(reply.request)) this.#set(reply, '', 0);
  }

  #set(reply: FastifyReply, value: string, maxAge: number): void {
    const { protocol, headers } = reply.request;
    const { siteUrls, cookieDomain } = this.settings;
    // At any other address, such as loopback, a browser would drop a cookie for that domain.
    const isPublic = headers.origin === undefined || siteUrls?.includes(headers.origin);
    const cookie = stringifySetCookie({
      name: this.#name(),
      value,
      maxAge,
      domain: isPublic ? cookieDomain : undefined,
      path: '/',
      httpOnly: true,
      sameSite: 'strict',
      secure: protocol === 'https' || headers.origin?.startsWith('https:'),
    });
    void reply.header('set-cookie', cookie);
  }

  /** Cookies ignore ports, so two installations on one host need two names. */
  #name(): string {
    return `roomlog-${this.directory.state.log?.id}`;
  }
}
