import { relocationPlan, type RelocationPlan } from '@roomlog/contracts';
import { expect } from 'vitest';
import type { Agent } from '../system/site-handle.js';

export const REASON = 'The board meets here';

export async function planFor(agent: Agent, clearing: object): Promise<RelocationPlan> {
  const { status, body } = await agent.post('/relocations/preview').send(clearing);
  expect(status, JSON.stringify(body)).toBe(200);
  return relocationPlan.parse(body);
}

export const apply = (agent: Agent, roomId: string, { moves }: RelocationPlan, booking?: object) =>
  agent.post('/relocations').send({
    roomId,
    reason: REASON,
    moves: moves.map(({ booking: { id, version }, toRoomId }) => ({ bookingId: id, version, toRoomId })),
    booking,
  });

/** By title: the room that each goes to, or why it stays. */
export const outlineOf = ({ moves, staying }: RelocationPlan) =>
  Object.fromEntries([
    ...moves.map(({ booking, toRoomName }) => [booking.title, toRoomName]),
    ...staying.map(({ booking, code }) => [booking.title ?? booking.status, code]),
  ]);
