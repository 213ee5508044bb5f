import type { BookingView, EventView } from '@roomlog/contracts';
import type { Response } from 'supertest';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { kafkaProcesses } from '../system/deployments.js';
import type { Agent } from '../system/site-handle.js';
import { spreadHotel } from '../system/spread-hotel.js';
import { startSystem, type System } from '../system/start-system.js';
import { hours } from '../system/times.js';
import { byId } from '../system/traffic.js';

const ROUNDS = [0, 1, 2, 3, 4, 5, 6, 7];
/** One room in each partition, so that both aggregators have some. */
const SIX = { a: {}, b: {}, c: {}, d: {}, e: {}, f: {} };
const projector = [{ id: 'projector', count: 1 }];
const stockOf = (count: number) => ({ equipment: [{ id: 'projector', name: 'Projector', count }] });

const slot = (n: number) => ({ ...hours(n, n + 1), title: 'Race' });
const eventIn = (rooms: string[], n: number) => ({
  title: 'Race',
  parts: rooms.map((roomId) => ({ roomId, ...slot(n) })),
});
const verdictsOf = (answers: Response[]): string[] =>
  answers.map(({ status, body }) => (status < 300 ? 'won' : (body.code as string))).toSorted();

describe.skipIf(kafkaProcesses.skip)('on Kafka, with two aggregators', () => {
  let system: System;
  let sent = 0;
  beforeAll(async () => {
    system = await startSystem({ ...kafkaProcesses.options, sites: 2 });
  });
  afterAll(() => system?.[Symbol.asyncDispose]());

  /** Sends it under one key, at one site after the other, until it is decided. */
  function send(method: 'post' | 'patch', path: string, body: object, token = system.adminToken): Promise<Response> {
    const key = sent++;
    let attempt = key;
    const ask = async (): Promise<Response> => {
      const agent = system.sites[attempt++ % 2]?.as(token) as Agent;
      const answer = await agent[method](path).set('idempotency-key', `race-${key}`).send(body);
      if (answer.status === 202 || answer.status === 503) throw new Error(`${path} is still undecided`);
      return answer;
    };
    return ask().catch(() => vi.waitFor(ask, { timeout: 90_000, interval: 100 }));
  }
  const book = (roomId: string, n: number, more = {}) => send('post', '/bookings', { roomId, ...slot(n), ...more });

  /** What stands, which both sites must agree on, and in which no room is taken twice. */
  async function standing(hotelId: string): Promise<BookingView[]> {
    await system.caughtUp();
    const [here, there] = [
      await system.sites[0].list('/bookings', { hotelId }),
      await system.sites[1].list('/bookings', { hotelId }),
    ];
    expect(there).toEqual(here);
    const taken = here.flatMap(({ roomId, sections = [], start }) =>
      [roomId, ...sections].map((id) => `${id} ${start}`),
    );
    expect(taken).toEqual([...new Set(taken)]);
    return here;
  }

  test('of two events for the same two free rooms exactly one wins, as does one of a hall and its section', async () => {
    const { hotelId, a, b, c, d, e, f, hall } = await spreadHotel(system, {
      ...SIX,
      hall: { sections: ['d', 'e', 'f'] },
    });

    const races = await Promise.all(
      ROUNDS.flatMap((n) => {
        const rooms = [a, n % 2 ? b : c];
        return [
          Promise.all([rooms, rooms.toReversed()].map((each) => send('post', '/events', eventIn(each, n)))),
          Promise.all([book(hall, n), book([d, e, f][n % 3]!, n)]),
        ];
      }),
    );

    expect(races.map(verdictsOf)).toEqual(races.map(() => ['room-taken', 'won']));
    const won = races
      .flat()
      .filter(({ ok }) => ok)
      .flatMap(({ body }) => body.parts ?? body);
    expect(byId(await standing(hotelId))).toEqual(byId(won));
  });

  test('crossing swaps all take place in turn, and of two moves into one room one does', async () => {
    const { hotelId, a, b, c, d, e } = await spreadHotel(system, SIX);

    const rounds = await Promise.all(
      ROUNDS.map(async (n) => {
        const [one, two, three, four] = await Promise.all(
          [a, b, c, d].map(async (id) => (await book(id, n)).body.id as string),
        );
        const swaps = [
          send('post', `/bookings/${one}/swap`, { with: two }),
          send('post', `/bookings/${two}/swap`, { with: one }),
        ];
        const moves = [three, four].map((id) => send('patch', `/bookings/${id}`, { roomId: e }));
        return { one, swaps: verdictsOf(await Promise.all(swaps)), moves: verdictsOf(await Promise.all(moves)) };
      }),
    );

    const bookings = await standing(hotelId);
    expect(bookings).toHaveLength(4 * ROUNDS.length);
    for (const { one, ...verdicts } of rounds) {
      expect(verdicts).toEqual({ swaps: ['won', 'won'], moves: ['room-taken', 'won'] });
      expect(bookings.find(({ id }) => id === one)).toMatchObject({ roomId: a, version: 3 });
    }
  });

  test("a crowd gets every free room, the last projector goes once, and a member's limit is exact", async () => {
    const { hotelId, ...rooms } = await spreadHotel(system, SIX, { ...stockOf(1), policy: { bookingsPerDay: 2 } });
    const { token } = await system.addUser({ role: 'member', hotelId });
    const inEachRoom = (more: object, as?: string) =>
      Promise.all(Object.values(rooms).map((roomId) => send('post', '/bookings', { roomId, ...more }, as)));

    const [crowd, projectors, member] = await Promise.all([
      Promise.all(Array.from({ length: 10 }, () => send('post', '/bookings/any', { hotelId, ...slot(1) }))),
      inEachRoom({ ...slot(2), equipment: projector }),
      inEachRoom(slot(3), token),
    ]);

    expect(verdictsOf(crowd)).toEqual([...Array(4).fill('room-taken'), ...Array(6).fill('won')]);
    expect(verdictsOf(projectors)).toEqual([...Array(5).fill('equipment-short'), 'won']);
    expect(verdictsOf(member)).toEqual([...Array(4).fill('daily-limit'), 'won', 'won']);
    expect(await standing(hotelId)).toHaveLength(6 + 1 + 2);
  });

  test('an aggregator that is killed in the midst of it leaves nothing half done', { timeout: 180_000 }, async () => {
    const { hotelId, hall, ...named } = await spreadHotel(
      system,
      { ...SIX, hall: { sections: ['a', 'b', 'c'] } },
      stockOf(1),
    );
    const rooms = Object.values(named);
    const answers: Response[] = [];
    const stop = new AbortController();
    let hour = 0;
    const contend = async (n: number): Promise<Response[]> => {
      const room = (offset: number): string => rooms[(n + offset) % rooms.length]!;
      const move = (first: Response) =>
        first.ok ? send('patch', `/bookings/${first.body.id}`, { roomId: room(4) }) : first;
      return Promise.all([
        send('post', '/events', eventIn([room(0), room(1), room(2)], n)),
        send('post', '/events', eventIn([room(3), room(2), room(1)], n)),
        book(hall, n),
        book(room(5), n, { equipment: projector }).then(move),
        send('post', '/bookings/any', { hotelId, ...slot(n), equipment: projector }),
      ]);
    };
    const callers = Array.from({ length: 4 }, async () => {
      while (!stop.signal.aborted) answers.push(...(await contend(hour++)));
    });
    const progress = (wanted = answers.length + 40) =>
      expect.poll(() => answers.length, { timeout: 90_000 }).toBeGreaterThan(wanted);

    try {
      await progress();
      await system.aggregators[0].kill();
      await progress();
    } finally {
      stop.abort();
      await Promise.all(callers);
    }

    expect(verdictsOf(answers).filter((verdict) => !/^(won|room-taken|equipment-short)$/.test(verdict))).toEqual([]);
    const bookings = await standing(hotelId);
    const events = answers.filter(({ body }) => body.parts).map(({ body }) => body as EventView);
    expect(events.length).toBeGreaterThan(0);
    expect(byId(bookings.filter(({ eventId }) => eventId))).toEqual(byId(events.flatMap(({ parts }) => parts)));
    const projectorsOut = bookings.filter(({ equipment }) => equipment).map(({ start }) => start);
    expect(projectorsOut).toEqual([...new Set(projectorsOut)]);

    // It reserves every room and every share of the stock, so once it is decided all earlier commits have let go.
    const everything = eventIn(rooms, hour).parts.map((part, n) => (n > 0 ? part : { ...part, equipment: projector }));
    expect((await send('post', '/events', { title: 'All', parts: everything })).status).toBe(201);
    for (const n of [1, 2])
      expect(verdictsOf(await Promise.all(rooms.map((id) => book(id, hour + n))))).toEqual(rooms.map(() => 'won'));
    // The first round may have waited for that commit. The second was not even pending.
    const lastPlain = (await system.decisions()).filter(
      ({ command: { request } = {} }) =>
        request?.type === 'BookRoom' &&
        request.start === Date.parse(slot(hour + 2).start) &&
        rooms.includes(request.roomId),
    );
    expect(lastPlain.map(({ outcome }) => outcome.status)).toEqual(rooms.map(() => 'accepted'));
    expect(await system.roomlog('audit', 'verify')).toMatchObject({ code: 0 });
  });
});
