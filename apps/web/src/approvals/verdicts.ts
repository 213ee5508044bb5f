import type { Approval, BookingView, Declining } from '@roomlog/contracts';
import { t } from 'i18next';
import { api } from '../api/client.js';
import { titleOf } from '../history/labels.js';
import type { Request } from './queue.js';

export type Verdict = { request: Request } & (({ kind: 'approve' } & Approval) | ({ kind: 'decline' } & Declining));

export interface Attempt {
  verdict: Verdict;
  /** Each call is the same request, with the same key. */
  send: () => Promise<BookingView>;
}

/** It is for the version that the manager saw, so a request that was changed meanwhile is not approved unseen. */
export function attemptAt(verdict: Verdict): Attempt {
  const { request, kind, ...body } = verdict;
  const input = { id: request.id, ifMatch: request.version, body };
  return { verdict, send: () => api(`POST /bookings/{id}/${kind}`, input) };
}

export function tell({ kind, request }: Verdict, { status, series }: BookingView): string {
  const title = titleOf(request);
  if (kind === 'decline') return t('"{{title}}" is declined.', { title });
  if (status === 'waiting') return t('"{{title}}" is approved, and on the waitlist.', { title });
  if (!series?.skipped?.count) return t('"{{title}}" is approved.', { title });
  return t('"{{title}}" is approved, but for {{count}} dates.', {
    title,
    count: series.skipped.count,
    defaultValue_one: '"{{title}}" is approved, but for one date.',
  });
}
