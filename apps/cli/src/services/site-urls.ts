import { isIP } from 'node:net';
import { InvalidArgumentError } from 'commander';
import { UsageError } from '../flags.js';

/** Nothing, if the text is more or less than an origin. */
export function originIn(text: string): string | undefined {
  const url = URL.parse(text.trim());
  return url && /^https?:\/\/([\w.-]+|\[[\da-f:]+\])(:\d+)?\/$/.test(url.href) ? url.origin : undefined;
}

export function parseOrigin(text: string): string {
  const origin = originIn(text);
  if (origin) return origin;
  throw new InvalidArgumentError('It must be an origin, such as https://rooms.example.com.');
}

export function parseSiteUrls(list: string): string[] {
  const origins = list.split(',').map((text) => {
    const origin = originIn(text);
    if (origin) return origin;
    throw new InvalidArgumentError('It must be origins with commas between them, such as https://berlin.example.com.');
  });
  return [...new Set(origins)];
}

/** A browser that moved to a site beyond its cookie's reach would be signed out just when its own site is down. */
export function requireOneCookie(siteUrls: readonly string[] | undefined, domain: string | undefined): void {
  if (domain !== undefined && !siteUrls) throw new UsageError('--cookie-domain needs --site-urls');
  const urls = (siteUrls ?? []).map((url) => new URL(url));
  if (new Set(urls.map(({ protocol }) => protocol)).size > 1) {
    throw new UsageError('--site-urls must be all https or all http, or a session could not move between them');
  }
  const hosts = [...new Set(urls.map(({ hostname }) => hostname))];
  if (domain === undefined) {
    if (hosts.length > 1) throw new UsageError('sites on different hosts need --cookie-domain to share a session');
    return;
  }
  const outside = hosts.find((host) => isIP(host) || !`.${host}`.endsWith(`.${domain}`));
  if (outside) throw new UsageError(`a cookie for ${domain} does not reach ${outside}, which is in --site-urls`);
}
