import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Problem } from '../http/problem.js';
import { SiteSettings } from '../site-settings.js';

/** The name goes into a policy, so it may hold nothing that would end a directive. */
const PLAIN_HOST = /^([\w.-]+|\[[\da-f:]+\])$/i;

/** Which pages are Roomlog's own, at this site or at another. */
@Injectable()
export class Origins {
  constructor(private readonly settings: SiteSettings) {}

  /** Every site, as the browser that sent this request would reach it. */
  ofSites({ protocol, hostname, port }: FastifyRequest): readonly string[] {
    const { siteUrls, sitePorts = [] } = this.settings;
    if (siteUrls) return siteUrls;
    // Through a proxy or a mapped port, the other sites' ports mean nothing to the browser.
    if (port === null || !sitePorts.includes(port) || !PLAIN_HOST.test(hostname)) return [];
    return sitePorts.map((each) => `${protocol}://${hostname}:${each}`);
  }

  /** Nothing, unless the request comes from a page of one of the sites. */
  corsHeaders(request: FastifyRequest): Record<string, string> | undefined {
    const { origin } = request.headers;
    if (origin === undefined || !this.ofSites(request).includes(origin)) return undefined;
    return {
      'access-control-allow-origin': origin,
      'access-control-allow-credentials': 'true',
      'access-control-expose-headers': 'Roomlog-Position, Roomlog-Age, Retry-After, ETag, Content-Disposition',
      vary: 'Origin, Accept-Encoding',
    };
  }

  /** A form cannot set the header, and a foreign script could only after a preflight, which is refused. */
  requireOwnPage(request: FastifyRequest): void {
    if (isFromWebApp(request) && !this.#isForeign(request)) return;
    throw new Problem(403, 'cross-site-request', "A browser's session can only be used from Roomlog's own pages.");
  }

  #isForeign(request: FastifyRequest): boolean {
    const { origin, 'sec-fetch-site': relation } = request.headers;
    // The browser's own word holds even behind a proxy that rewrites Host.
    if (origin === undefined || relation === 'same-origin') return false;
    return URL.parse(origin)?.host !== request.host && !this.ofSites(request).includes(origin);
  }
}

export function isFromWebApp(request: FastifyRequest): boolean {
  return request.headers['roomlog-client'] === 'web';
}
