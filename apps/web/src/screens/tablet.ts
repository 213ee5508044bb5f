import type { Display, ProblemView, TabletRoutes } from '@roomlog/contracts';
import { newKey } from '../api/client.js';
import { API } from '../api/exchange.js';
import { ApiProblem, Unreachable } from '../api/problem.js';
import { currentSite } from '../connection/sites.js';
import { Store } from '../connection/store.js';

const KEPT = 'roomlog.screen';
const TIMEOUT = 15_000;

export interface Memory {
  readonly token: string;
  readonly display?: Display;
  /** When that was last known to be right. */
  readonly asOf?: number;
}

/** It outlasts a power cut. Null until the tablet is paired. */
export const memory = new Store(JSON.parse(localStorage.getItem(KEPT) ?? 'null') as Memory | null);
memory.subscribe(() => localStorage.setItem(KEPT, JSON.stringify(memory.get())));

export function remember(changes: Partial<Memory>): void {
  const before = memory.get();
  if (before) memory.set({ ...before, ...changes });
}

/** Never with a cookie, in case somebody once signed in on the tablet. */
export async function fetchAsTablet(path: string, init: RequestInit = {}): Promise<Response> {
  const { token } = memory.get() ?? {};
  const headers = new Headers(init.headers);
  if (token) headers.set('Authorization', `Bearer ${token}`);
  const response = await fetch(currentSite() + API + path, { ...init, headers, credentials: 'omit' });
  // A proxy's refusal is no reason to forget the token.
  if (response.status === 401 && ((await response.clone().json()) as ProblemView).code === 'not-paired')
    memory.set(null);
  return response;
}

type Route = keyof TabletRoutes;

export async function ask<R extends Route>(
  route: R,
  input: Omit<TabletRoutes[R], 'answer'> & { id?: string; key?: string },
): Promise<TabletRoutes[R]['answer']> {
  const {
    id = '',
    key = newKey(),
    query,
    body,
  } = input as typeof input & { query?: Record<string, string>; body?: object };
  const [method, template = ''] = route.split(' ');
  try {
    const response = await fetchAsTablet(`${template.replace('{id}', id)}?${new URLSearchParams(query)}`, {
      method,
      headers: { 'Content-Type': 'application/json', 'Idempotency-Key': key },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT),
    });
    if (response.status === 202) throw new Unreachable();
    const answer: unknown = await response.json();
    if (response.ok) return answer as TabletRoutes[R]['answer'];
    throw new ApiProblem(answer as ProblemView);
  } catch (error) {
    throw error instanceof ApiProblem ? error : new Unreachable();
  }
}
