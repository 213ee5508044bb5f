import type { SessionView } from '@roomlog/contracts';
import { api } from '../api/client.js';

const KEY = 'roomlog.company-visit';

interface Visit {
  readonly ticket: string;
  /** The page that was asked for. */
  readonly page: string;
}

function lastVisit(): Visit | null {
  return JSON.parse(sessionStorage.getItem(KEY) ?? 'null') as Visit | null;
}

export const pageBeforeVisit = (): string => lastVisit()?.page ?? '/';

/** The ticket stays in this tab, so nobody can be signed in as someone else by a link. */
export async function leaveForCompany(): Promise<void> {
  const { url, ticket } = await api('POST /company-sign-in', {});
  sessionStorage.setItem(KEY, JSON.stringify({ ticket, page: location.href } satisfies Visit));
  location.assign(url);
}

export function returnFromCompany(): Promise<Omit<SessionView, 'token'>> {
  const body = { ticket: lastVisit()?.ticket ?? 'none', query: location.search };
  return api('POST /company-sign-in/return', { body });
}
