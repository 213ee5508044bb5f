import { STATUS_CODES } from 'node:http';
import type { ProblemView, QueuedView, UndecidedView } from '@roomlog/contracts';

export const API_PREFIX = 'api/v1';

type Extras = Omit<ProblemView, 'title' | 'status' | 'code' | 'detail'>;

/** An answer other than a route's usual one. It is expected, so it does not pay for a stack trace. */
export class OtherAnswer extends Error {
  constructor(
    readonly status: number,
    readonly body: ProblemView | UndecidedView | QueuedView,
    readonly headers: Record<string, string>,
  ) {
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super('detail' in body ? body.detail : body.status);
    Error.stackTraceLimit = stackTraceLimit;
  }
}

export class Problem extends OtherAnswer {
  constructor(status: number, code: string, detail: string, extras?: Extras, retryAfterSeconds = 1) {
    const headers: Record<string, string> = { 'content-type': 'application/problem+json; charset=utf-8' };
    if (status === 401) headers['www-authenticate'] = 'Bearer';
    if (status === 429 || status === 503) headers['retry-after'] = String(retryAfterSeconds);
    super(status, { title: STATUS_CODES[status] ?? 'Error', status, code, detail, ...extras }, headers);
  }
}

const statusUrlOf = (requestId: string): string => `/${API_PREFIX}/requests/${requestId}`;

export class Undecided extends OtherAnswer {
  constructor(requestId: string) {
    const statusUrl = statusUrlOf(requestId);
    super(202, { status: 'undecided', requestId, statusUrl }, { location: statusUrl, 'retry-after': '1' });
  }
}

export class Queued extends OtherAnswer {
  constructor(requestId: string, warning?: ProblemView) {
    const statusUrl = statusUrlOf(requestId);
    super(202, { status: 'queued', requestId, statusUrl, warning }, { location: statusUrl, 'retry-after': '5' });
  }
}

export function invalid(...errors: { field: string; message: string }[]): Problem {
  const detail = errors.map(({ field, message }) => (field ? `${field}: ${message}` : message)).join('; ');
  return new Problem(400, 'invalid-request', detail, { errors });
}
