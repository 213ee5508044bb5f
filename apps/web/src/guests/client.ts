import type { ProblemView, Routes } from '@roomlog/contracts';
import { API } from '../api/exchange.js';
import { ApiProblem, Unreachable } from '../api/problem.js';

type PublicRoute = Extract<keyof Routes, `${string} /public/${string}`>;
type Input<R extends PublicRoute> = Omit<Routes[R], 'answer'> &
  (R extends `${string}{id}${string}` ? { id: string } : unknown);

/** Longer than a site waits for its mail server. */
const TIMEOUT = 30_000;

/** Not the desk's client, which would send a session along, and repeat a request that mails a letter. */
export async function askHotel<R extends PublicRoute>(route: R, input: Input<R>): Promise<Routes[R]['answer']> {
  const {
    id = '',
    query = {},
    body,
  } = input as { id?: string; query?: Record<string, string | undefined>; body?: object };
  const [method, template = ''] = route.split(' ');
  const search = new URLSearchParams(Object.entries(query).flatMap(([name, value]) => (value ? [[name, value]] : [])));
  try {
    const response = await fetch(`${API}${template.replace('{id}', encodeURIComponent(id))}?${search}`, {
      method,
      credentials: 'omit',
      headers: body && { 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT),
    });
    const answer: unknown = await response.json();
    if (response.ok) return answer as Routes[R]['answer'];
    throw new ApiProblem(answer as ProblemView);
  } catch (error) {
    throw error instanceof ApiProblem ? error : new Unreachable();
  }
}
