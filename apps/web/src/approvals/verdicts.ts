import type { Approval, BookingView, Declining } from '@roomlog/contracts';
import { t } from 'i18next';
import { api } from '../api/client.js';
import { titleOf } from '../history/labels.js';
import type { Request } from './queue.js';

export type Verdict = { request: Request } & (({ kind: 'approve' } & Approval) | ({ kind: 'decline' } & Declining));

/** It is for the version that the manager saw, so a request that was changed meanwhile is not approved unseen. */
export function send({ request: { id, version }, kind, ...body }: Verdict): Promise<BookingView> {
  return api(`POST /bookings/{id}/${kind}`, { id, ifMatch: version, body });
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
