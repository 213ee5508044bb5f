/** For every page and file of the app. */
export const PLAIN_HEADERS = { 'x-content-type-options': 'nosniff', 'referrer-policy': 'same-origin' };

/** The nonce admits the style tags that Mantine writes. No script needs it, as all are files of this site. */
export function contentSecurityPolicy(nonce: string, sites: readonly string[]): string {
  const anySite = ["'self'", ...sites].join(' ');
  return [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "font-src 'self'",
    `img-src ${anySite} blob:`,
    `connect-src ${anySite}`,
    "manifest-src 'self'",
    "worker-src 'self'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');
}
