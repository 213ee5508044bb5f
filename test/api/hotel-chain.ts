import { problem, type BookingView, type Role } from '@roomlog/contracts';
import type { Response } from 'supertest';
import { afterAll, beforeAll, expect } from 'vitest';
import type { Agent } from '../system/site-handle.js';
import { startSystem, type System, type SystemOptions } from '../system/start-system.js';
import { at } from '../system/times.js';

export type User = Awaited<ReturnType<System['addUser']>>;

/** One system for a suite: a hotel in Berlin with Alder, Birch and Cedar, and one in Tokyo with Fuji. */
export function useHotelChain(options: SystemOptions = {}) {
  let system: System;
  beforeAll(async () => {
    system = await startSystem({ sites: 2, partitions: 3, ...options });
    await system.addHotel('berlin', ['alder', 'birch', 'cedar'], 'Europe/Berlin');
    await system.addHotel('tokyo', ['fuji'], 'Asia/Tokyo');
  });
  afterAll(() => system?.[Symbol.asyncDispose]());
  return {
    get system() {
      return system;
    },
    get admin() {
      return system.admin;
    },
    get otherSite() {
      return system.sites[1];
    },
    user: (role: Role, hotelId = 'berlin') => system.addUser({ role, hotelId }),
  };
}

let days = 7;

/** A day to come that no other test in the file has, in hotel time. Keep clear of the night, when clocks change. */
export function freshDay() {
  const date = at((days += 3), 0).slice(0, 10);
  const period = (from: string, to: string) => ({ start: `${date}T${from}`, end: `${date}T${to}` });
  return Object.assign(period, { date, whole: { from: date, to: `${date}T24:00` } });
}

export const askFor = (agent: Agent, fields: object) =>
  agent.post('/bookings').send({ roomId: 'alder', title: 'Review', ...fields });

export async function book(agent: Agent, fields: object): Promise<BookingView> {
  const { status, body } = await askFor(agent, fields);
  expect(status, JSON.stringify(body)).toBe(201);
  return body;
}

export const idsOf = (items: { id: string }[]) => items.map(({ id }) => id);

export async function listed(agent: Agent, path: string, query: object = {}) {
  return idsOf((await agent.get(path).query(query).expect(200)).body.items);
}

/** The status and code of an answer, which must be an RFC 9457 problem. */
export async function problemOf(request: Response | PromiseLike<Response>) {
  const { status, type, body, text } = await request;
  expect(type, text).toBe('application/problem+json');
  expect(problem.parse(body).status).toBe(status);
  return `${status} ${body.code}`;
}

export const positionOf = (response: Response) => ({ 'Roomlog-Position': response.get('roomlog-position') ?? '' });
