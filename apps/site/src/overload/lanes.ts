import type { FastifyRequest } from 'fastify';
import { isForGuests } from '../guests/paths.js';
import { API_PREFIX } from '../http/problem.js';
import { PICTURE_PATHS } from '../pictures/paths.js';

/** For one caller, and for all together. */
interface Bound {
  readonly each: number;
  readonly all: number;
}

export interface LaneLimits {
  /** Requests that are being worked on. More wait their turn, with their bodies unread. */
  readonly running: Bound;
  /** Those and the waiting ones. More are refused. */
  readonly held: Bound;
}

/** Each kind of request has a lane of its own, so that a flood of one kind leaves the others room. */
export const LANES = {
  // They are decided and stored in batches, so many at once cost less.
  writes: { running: { each: 1024, all: 8192 }, held: { each: 5000, all: 20_000 } },
  reads: { running: { each: 8, all: 256 }, held: { each: 1200, all: 6000 } },
  // These four are bounded by the memory that each can take.
  largeBodies: { running: { each: 32, all: 256 }, held: { each: 1200, all: 2400 } },
  uploads: { running: { each: 2, all: 6 }, held: { each: 1200, all: 2400 } },
  imports: { running: { each: 2, all: 2 }, held: { each: 1200, all: 2400 } },
  exports: { running: { each: 2, all: 16 }, held: { each: 1200, all: 2400 } },
  signIns: { running: { each: 8, all: 256 }, held: { each: 1200, all: 2400 } },
  // The public takes no place from the staff. Its posts wait for a mail server or the log, and must not hold up its pages.
  guestReads: { running: { each: 4, all: 16 }, held: { each: 1200, all: 2400 } },
  guestPosts: { running: { each: 4, all: 64 }, held: { each: 1200, all: 2400 } },
} as const satisfies Record<string, LaneLimits>;

export type LaneName = keyof typeof LANES;
export type AdmissionLimits = Partial<Record<LaneName, LaneLimits>>;

const LARGE_BODY_BYTES = 32 * 1024;

const api = (path: string): string => `/${API_PREFIX}/${path}`;

/** The first must answer whatever the load. The others last, and have a limit of their own. */
const UNCOUNTED = new Set(['/health/ready', api('stream'), api('screen/stream')]);

const OF_A_POST = new Map<string, LaneName>([
  [api('sessions'), 'signIns'],
  [api('company-sign-in'), 'signIns'],
  [api('company-sign-in/return'), 'signIns'],
  [api('sessions/current/password'), 'signIns'],
  [api('screens/pair'), 'signIns'],
  [api('password-resets'), 'signIns'],
  [api('password-links/use'), 'signIns'],
  [api('personal-data/search'), 'reads'],
  [api('personal-data/export'), 'exports'],
]);
const IMPORT = api('imports');
const UPLOADS = new Set(PICTURE_PATHS.map(api));
const AUDIT_EXPORT = api('audit/export');
const ANALYTICS = api('analytics');
const EXPORTS = api('exports/');

export function laneOf({ method, headers, routeOptions: { url = '' } }: FastifyRequest): LaneName | undefined {
  if (isForGuests(url)) return method === 'POST' ? 'guestPosts' : 'guestReads';
  if (method === 'GET' || method === 'HEAD') {
    if (UNCOUNTED.has(url)) return undefined;
    return url === AUDIT_EXPORT || url.startsWith(EXPORTS) || url.startsWith(ANALYTICS) ? 'exports' : 'reads';
  }
  if (UPLOADS.has(url)) return 'uploads';
  if (url === IMPORT) return 'imports';
  // A body in chunks may turn out to be large.
  if (headers['transfer-encoding'] || Number(headers['content-length']) > LARGE_BODY_BYTES) return 'largeBodies';
  return url.endsWith('/preview') ? 'reads' : (OF_A_POST.get(url) ?? 'writes');
}
