import { problem, type BookingNotice, type BookingView, type NewRoom, type Role } from '@roomlog/contracts';
import type { Response } from 'supertest';
import { afterAll, beforeAll, describe, expect } from 'vitest';
import { bothLogs } from '../system/deployments.js';
import { counter } from '../system/each-file.js';
import type { Agent } from '../system/site-handle.js';
import { startSystem, type System, type SystemOptions } from '../system/start-system.js';
import { at } from '../system/times.js';

export type User = Awaited<ReturnType<System['addUser']>>;

/** One system for a suite: a hotel in Berlin with Alder, Birch and Cedar, and one in Tokyo with Fuji. */
export function useHotelChain(options: SystemOptions = {}) {
  let system: System;
  let rooms = 0;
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
    /** A room in Berlin that no other test has. */
    async room(settings: Partial<NewRoom> = {}): Promise<string> {
      const id = `room-${++rooms}`;
      const room = { id, hotelId: 'berlin', name: id, typeId: 'meeting', capacity: 10, ...settings };
      await system.admin.post('/rooms').send(room).expect(201);
      return id;
    },
    /** At the second site, seeing all that the first has seen. */
    async elsewhere({ token } = { token: system.adminToken }): Promise<Agent> {
      return system.sites[1].as(token).set(positionOf(await system.sites[0].root.get('/health/ready')));
    },
  };
}

export type Chain = ReturnType<typeof useHotelChain>;

export function onBothLogs(suite: (chain: Chain) => void): void {
  describe.each(bothLogs)('$name', ({ options, skip }) => {
    describe.skipIf(skip)('two sites', () => {
      suite(useHotelChain(options));
    });
  });
}

/** A manager, a clerk and three members in Berlin. */
export function useStaff(chain: Chain) {
  const users = {} as Record<'manager' | 'desk' | 'ann' | 'bob' | 'cem', User>;
  beforeAll(async () => {
    for (const role of ['manager', 'desk'] as const) users[role] = await chain.user(role);
    for (const name of ['ann', 'bob', 'cem'] as const) users[name] = await chain.user('member');
  });
  return users;
}

const nextDay = counter();

/** A day to come that no other test in the file has, in hotel time. Keep clear of the night, when clocks change. */
export const freshDay = () => dayIn(7 + 3 * nextDay());

/** The same, some days from today, for a room that is a test's own. */
export function dayIn(count: number) {
  const date = at(count, 0).slice(0, 10);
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

/** Takes a step, such as `confirm`, that must succeed. */
export async function take(agent: Agent, id: string, step: string, options?: object): Promise<BookingView> {
  const { status, body } = await agent.post(`/bookings/${id}/${step}`).send(options);
  expect(status, JSON.stringify(body)).toBe(200);
  return body;
}

export async function read(agent: Agent, id: string): Promise<BookingView> {
  return (await agent.get(`/bookings/${id}`).expect(200)).body;
}

export async function bookingsOf(agent: Agent, query: object): Promise<BookingView[]> {
  return (await agent.get('/bookings').query(query).expect(200)).body.items;
}

export async function historyOf(agent: Agent, id: string): Promise<BookingNotice[]> {
  return (await agent.get(`/bookings/${id}/history`).expect(200)).body.items;
}

/** Every page of a list. */
export async function pagesOf<Item = BookingView>(agent: Agent, path: string, query: object): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | null | undefined;
  do {
    const { body } = await agent
      .get(path)
      .query({ ...query, cursor })
      .expect(200);
    items.push(...body.items);
    cursor = body.next;
  } while (cursor);
  return items;
}

/** As it was asked for: without seconds and offset. */
export const onTheClock = ({ start, end }: { start: string; end: string }) => ({
  start: start.slice(0, 16),
  end: end.slice(0, 16),
});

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
