import type { EventView, NewHotel, NewRoom } from '@roomlog/contracts';
import { beforeAll, expect } from 'vitest';
import type { Agent } from '../system/site-handle.js';
import { spreadHotel } from '../system/spread-hotel.js';
import { dayIn, type Chain, type User } from './hotel-chain.js';

/** Each test has its own hotel, so one day serves all. */
export const day = dayIn(7);
export const morning = day('09:00', '10:00');

/** Hotels for single tests, and two members of the whole chain: Ann at the first site, and Bob at the second. */
export function useOwnHotels(chain: Chain) {
  const users = {} as Record<'ann' | 'bob', User>;
  beforeAll(async () => {
    for (const name of ['ann', 'bob'] as const) users[name] = await chain.system.addUser({ role: 'member' });
  });
  return {
    users,
    get ann() {
      return chain.system.sites[0].as(users.ann.token);
    },
    get bob() {
      return chain.system.sites[1].as(users.bob.token);
    },
    hotel: <Name extends string>(rooms: Record<Name, Partial<NewRoom>>, hotel?: Partial<NewHotel>) =>
      spreadHotel(chain.system, rooms, hotel),
  };
}

export const inEach = (rooms: string[], period = morning) => rooms.map((roomId) => ({ roomId, ...period }));

export const askForEvent = (agent: Agent, parts: object[], fields: object = {}) =>
  agent.post('/events').send({ title: 'Summit', parts, ...fields });

export async function bookEvent(agent: Agent, parts: object[], fields?: object): Promise<EventView> {
  const { status, body, text } = await askForEvent(agent, parts, fields);
  expect(status, text).toBe(201);
  return body;
}

export const roomsOf = (items: { roomId: string }[]) => items.map(({ roomId }) => roomId);
export const statusesOf = (items: { status: string }[]) => items.map(({ status }) => status);
