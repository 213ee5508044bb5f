import { API_PREFIX } from '../http/problem.js';

export const PUBLIC_PATH = 'public';

const PUBLIC_API = `/${API_PREFIX}/${PUBLIC_PATH}/`;

export const isForGuests = (url: string): boolean => url.startsWith(PUBLIC_API);

/** Browsers keep a fragment to themselves, so the token gets into no proxy's log. */
export function linkTo(origin: string, hotelId: string, token: string): string {
  return new URL(`/guest/${hotelId}/request#${token}`, origin).href;
}
