import { queuedView, queueEntry, type QueuedView, type QueueEntry } from '@roomlog/contracts';
import type { Response } from 'supertest';
import { expect } from 'vitest';
import type { Agent } from '../system/site-handle.js';
import { pagesOf } from './hotel-chain.js';

/** A site in this process then knows within a moment that it is cut off. The others keep their patience. */
export const quickToNotice = (name: string) => (site: string) => (site === name ? { silence: 400 } : {});

export async function queued(request: Response | PromiseLike<Response>): Promise<QueuedView> {
  const { status, body, text } = await request;
  expect(status, text).toBe(202);
  return queuedView.parse(body);
}

export async function queueOf(agent: Agent, query: object = {}): Promise<QueueEntry[]> {
  return (await pagesOf(agent, '/queue', query)).map((entry) => queueEntry.parse(entry));
}

export async function entryOf(agent: Agent, { requestId }: QueuedView): Promise<QueueEntry | undefined> {
  return (await queueOf(agent)).find(({ id }) => id === requestId);
}
