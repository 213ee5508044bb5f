import type { UndecidedView } from '@roomlog/contracts';
import type { Response } from 'supertest';
import { vi } from 'vitest';
import type { SiteHandle } from './site-handle.js';

/** Follows a 202 to the admin's final answer. On a slow machine any write can get one. */
export async function finalAnswer(site: SiteHandle, request: Response | PromiseLike<Response>): Promise<Response> {
  const first = await request;
  if (first.status !== 202) return first;
  const path = (first.body as UndecidedView).statusUrl.replace('/api/v1', '');
  const ask = async (): Promise<Response> => {
    const response = await site.admin.get(path);
    if (response.status === 202) throw new Error(`${path} is still undecided`);
    return response;
  };
  return vi.waitFor(ask, { timeout: 40_000, interval: 100 });
}
