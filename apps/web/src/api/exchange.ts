import type { ProblemView } from '@roomlog/contracts';
import { advancePosition, forgetPosition, position } from '../connection/position.js';
import { currentSite, leaveSite, siteCount } from '../connection/sites.js';
import { watchRenewal } from '../session/renewal.js';
import { ApiProblem, Unreachable } from './problem.js';

export const API = '/api/v1';

/** A site itself answers within ten seconds, if only to say that it does not know yet. */
const TIMEOUT = 15_000;
const UNDECIDED_ROUNDS = 6;
/** The request that renews the session, and so must not wait for that. */
const PASSWORD_PATH = '/sessions/current/password';

/** One request to one site. The header proves that it comes from this app, as no other origin may send it. */
export function fetchFrom(site: string, path: string, init: RequestInit): Promise<Response> {
  const headers = new Headers(init.headers);
  headers.set('Roomlog-Client', 'web');
  const seen = position();
  if (seen) headers.set('Roomlog-Position', seen);
  return fetch(site + API + path, { ...init, headers, credentials: 'include' });
}

/** Asks until a site gives a final answer, moving on from one that is down. A write must carry its key. */
export async function exchange(path: string, init: RequestInit): Promise<unknown> {
  for (let failures = 0, undecided = 0; failures < 2 * siteCount() && undecided < UNDECIDED_ROUNDS;) {
    const site = currentSite();
    const renewed = watchRenewal();
    const answer = await attempt(site, path, init);
    init.signal?.throwIfAborted();
    if (!answer) {
      leaveSite(site);
      if (++failures === siteCount()) await new Promise((resolve) => setTimeout(resolve, 500));
    } else if (answer.status === 202) {
      // A site that is cut off from the log stays undecided, where another may not.
      if (++undecided % 2 === 0) leaveSite(site);
    } else if (answer.status < 300) {
      return answer.body;
    } else if ((answer.body as ProblemView).code === 'log-replaced' && position()) {
      forgetPosition();
    } else if (answer.status !== 401 || path === PASSWORD_PATH || !(await renewed())) {
      throw new ApiProblem(answer.body as ProblemView);
    }
  }
  throw new Unreachable();
}

async function attempt(
  site: string,
  path: string,
  init: RequestInit,
): Promise<{ status: number; body: unknown } | undefined> {
  const signal = AbortSignal.any([AbortSignal.timeout(TIMEOUT), ...(init.signal ? [init.signal] : [])]);
  try {
    const response = await fetchFrom(site, path, { ...init, signal });
    // A site that fails in the middle of a write may have made it.
    if (response.status >= (init.method ? 500 : 502)) return undefined;
    advancePosition(response.headers.get('Roomlog-Position'));
    return { status: response.status, body: await response.json() };
  } catch {
    return undefined;
  }
}
