import type { ProblemView, QueuedView, UndecidedView } from '@roomlog/contracts';
import { isCutOff, noteAge } from '../connection/cut-off.js';
import { advancePosition, forgetPosition, position } from '../connection/position.js';
import { grantRest, restLeft, retryAfter } from '../connection/rests.js';
import { currentSite, knownSites, leaveSite } from '../connection/sites.js';
import { watchRenewal } from '../session/renewal.js';
import { ApiProblem, Busy, Queued, Unreachable } from './problem.js';

export const API = '/api/v1';

/** A site itself answers within ten seconds, if only to say that it does not know yet. */
const TIMEOUT = 15_000;
const UNDECIDED_ROUNDS = 6;
/** A longer rest is not sat out behind a spinner. */
const SHORT_REST = 3000;
/** The request that renews the session, and so must not wait for that. */
const PASSWORD_PATH = '/sessions/current/password';

export interface Terms {
  /** For what only one site has. Otherwise any will do. */
  site?: string;
  /** An earlier sending of this write may have gone through. */
  doubted?: boolean;
}

type Reply =
  | { kind: 'answer'; body: unknown }
  | { kind: 'queued'; body: QueuedView }
  | { kind: 'refusal' | 'cut-off' | 'full'; body: ProblemView }
  | { kind: 'silence' | 'undecided' | 'overloaded' | 'limited' };

export const pause = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

/** One request to one site. The header proves that it comes from this app, as no other origin may send it. */
export async function fetchFrom(site: string, path: string, init: RequestInit, seen = position()): Promise<Response> {
  const headers = new Headers(init.headers);
  headers.set('Roomlog-Client', 'web');
  // A site that is cut off cannot catch up. What it has is shown with its age.
  if (seen && !isCutOff(site)) headers.set('Roomlog-Position', seen);
  const response = await fetch(site + API + path, { ...init, headers, credentials: 'include' });
  noteAge(site, response);
  return response;
}

/** Asks until a site gives a final answer, moving on from one that is down. A write must carry its key. */
export async function exchange(path: string, init: RequestInit, { site: only, doubted }: Terms = {}): Promise<unknown> {
  const { method = 'GET' } = init;
  const sites = only ? 1 : knownSites().length;
  const leave = (site: string): unknown => only ?? leaveSite(site);
  // That a site has changed nothing is true of this sending alone.
  const notTaken = (problem: ProblemView): Error =>
    doubted && init.method ? new Unreachable() : new ApiProblem(problem);
  let failure: Error = new Unreachable();
  for (let failures = 0, undecided = 0; failures < 2 * sites && undecided < UNDECIDED_ROUNDS;) {
    const site = only ?? currentSite();
    const rest = restLeft(site, method);
    if (rest > SHORT_REST) throw new Busy();
    if (rest > 0) await pause(rest);
    const [renewed, knownCutOff] = [watchRenewal(), isCutOff(site)];
    const reply = await attempt(site, path, init);
    init.signal?.throwIfAborted();
    switch (reply.kind) {
      case 'answer':
        return reply.body;
      case 'queued':
        throw new Queued(site, reply.body);
      case 'undecided':
        doubted = true;
        // A site that has just lost the log stays undecided, where another may not.
        if (++undecided % 2 === 0) leave(site);
        break;
      case 'silence':
        doubted = true;
        leave(site);
        if (++failures === sites) await pause(500);
        break;
      case 'overloaded':
      case 'limited':
        failure = new Busy();
        failures += 1;
        if (reply.kind === 'overloaded') leave(site);
        break;
      case 'cut-off':
        // It may have refused only the position, which it is not sent again.
        if (!knownCutOff && isCutOff(site)) break;
        throw notTaken(reply.body);
      case 'full':
        leave(site);
        if (++failures >= sites) throw notTaken(reply.body);
        break;
      case 'refusal':
        if (reply.body.code === 'log-replaced' && position()) forgetPosition();
        else if (reply.body.status !== 401 || path === PASSWORD_PATH || !(await renewed()))
          throw new ApiProblem(reply.body);
    }
  }
  throw failure;
}

async function attempt(site: string, path: string, init: RequestInit): Promise<Reply> {
  const signal = AbortSignal.any([AbortSignal.timeout(TIMEOUT), ...(init.signal ? [init.signal] : [])]);
  try {
    const response = await fetchFrom(site, path, { ...init, signal });
    const { status } = response;
    advancePosition(response.headers.get('Roomlog-Position'));
    if (status === 202) {
      const body = (await response.json()) as QueuedView | UndecidedView;
      return body.status === 'queued' ? { kind: 'queued', body } : { kind: 'undecided' };
    }
    if (status < 300) return { kind: 'answer', body: await response.json() };
    // A proxy's answer has no problem in it.
    const body = (await response.json().catch(() => undefined)) as ProblemView | undefined;
    if (body?.code === 'cut-off' || body?.code === 'queue-full') return { kind: 'cut-off', body };
    if (body?.code === 'disk-full') return { kind: 'full', body };
    if (body?.code === 'overloaded' || (status === 429 && body?.code !== 'too-many-attempts')) {
      grantRest(site, init.method ?? 'GET', retryAfter(response));
      return { kind: status === 429 ? 'limited' : 'overloaded' };
    }
    // A site that fails in the middle of a write may have made it.
    return !body || status >= (init.method ? 500 : 502) ? { kind: 'silence' } : { kind: 'refusal', body };
  } catch {
    return { kind: 'silence' };
  }
}
