import { describe, expect, test } from 'vitest';
import type { EventStream, Wanted } from '../system/event-stream.js';
import { book, freshDay, onBothLogs, useHotelChain, useStaff, type User } from './hotel-chain.js';

describe('filters', () => {
  const chain = useHotelChain();
  const users = useStaff(chain);

  /** Gives what each stream told of the story, once it is sure that resuming at another site tells the same. */
  async function told(queries: [Wanted, User?][], story: () => Promise<unknown>) {
    const [one, two] = chain.system.sites;
    const last = await chain.room();
    await chain.system.caughtUp();
    const open = (site: typeof one, lastEventId?: string) =>
      queries.map(([{ filter = {}, ...query }, user]) =>
        site.stream({ ...query, filter: [filter, { roomId: last }].flat() }, { token: user?.token, lastEventId }),
      );
    const live = await Promise.all(open(two));
    const start = live[0]?.response.headers['roomlog-position'] as string;
    await story();
    await chain.system.caughtUp();
    const { id } = await book(chain.admin, { roomId: last, ...freshDay()('09:00', '10:00') });
    const heard = async (stream: EventStream) => {
      await expect.poll(() => stream.bookingIds).toContain(id);
      return stream.events.map(({ data }) => data).filter(({ bookingId }) => bookingId !== id);
    };
    const notices = await Promise.all(live.map(heard));
    for (const [index, stream] of (await Promise.all(open(one, start))).entries()) {
      await expect.poll(() => stream.events).toHaveLength(live[index]!.events.length);
      expect(await heard(stream)).toEqual(expect.arrayContaining(notices[index]!));
      stream.close();
      live[index]?.close();
    }
    return notices;
  }

  test('a step that meets any of them is told once', async () => {
    const [large, day] = [await chain.room({ capacity: 80 }), freshDay()];
    const cancelledLarge = { type: 'booking.cancelled', capacity: { gte: 50 } };
    const afternoon = { time: { overlaps: day('12:00', '18:00') } };

    const heard = await told([[{ filter: cancelledLarge }], [{ filter: [cancelledLarge, afternoon] }]], async () => {
      await book(chain.admin, { roomId: large, title: 'Morning', ...day('09:00', '12:00') });
      const { id } = await book(chain.admin, { roomId: large, title: 'Lunch', ...day('12:00', '13:00') });
      await chain.admin.delete(`/bookings/${id}`).expect(200);
      const small = await book(chain.admin, day('09:00', '10:00'));
      await chain.admin.delete(`/bookings/${small.id}`).expect(200);
    });

    expect(heard.map((notices) => notices.map(({ title, status }) => `${title} ${status}`))).toEqual([
      ['Lunch cancelled'],
      ['Lunch confirmed', 'Lunch cancelled'],
    ]);
  });

  test('the room of the query goes with each of them', async () => {
    const day = freshDay();
    using stream = await chain.otherSite.stream({ roomId: 'birch', filter: [{ title: 'a' }, { roomId: 'alder' }] });

    await book(chain.admin, { title: 'A', ...day('09:00', '10:00') });
    await book(chain.admin, { roomId: 'birch', title: 'B', ...day('09:00', '10:00') });
    await chain.system.caughtUp();
    const { id } = await book(chain.admin, { roomId: 'birch', title: 'A', ...day('10:00', '11:00') });

    await expect.poll(() => stream.bookingIds).toEqual([id]);
  });

  test('they cannot probe a private title, or a customer', async () => {
    const day = freshDay();
    const probes = [{ title: { prefix: 'merger' } }, { title: { ne: 'Lunch' } }, { customer: 'Acme' }];
    const queries = [users.bob, users.desk].flatMap((user) =>
      probes.map((filter): [Wanted, User] => [{ filter }, user]),
    );

    const heard = await told(queries, async () => {
      const customer = { name: 'Acme' };
      await book(users.desk.agent, { title: 'Merger talks', private: true, customer, ...day('09:00', '10:00') });
      await book(users.desk.agent, { title: 'Lunch', customer, ...day('12:00', '13:00') });
    });

    expect(heard.map((notices) => notices.length)).toEqual([0, 0, 0, 1, 1, 2]);
  });

  test('nor, on resuming, a title that has since been made private', async () => {
    const day = freshDay();
    const lastEventId = (await chain.admin.get('/hotels')).get('roomlog-position');
    const { id } = await book(users.ann.agent, { title: 'Secret plan', ...day('09:00', '10:00') });
    await users.ann.agent.patch(`/bookings/${id}`).send({ private: true }).expect(200);
    const open = await book(users.ann.agent, { title: 'Secret Santa', ...day('10:00', '11:00') });
    await chain.system.caughtUp();

    const filter = { title: { prefix: 'secret' } };
    using stream = await chain.otherSite.stream({ filter }, { token: users.bob.token, lastEventId });

    await expect.poll(() => stream.bookingIds).toEqual([open.id]);
  });

  test('the public stream shows what a bystander sees, whoever asks, and no drafts', async () => {
    const day = freshDay();
    const queries: [Wanted, User][] = [
      [{ public: 'true' }, users.desk],
      [{}, users.bob],
      [{ public: 'true', filter: { customer: 'Acme' } }, users.desk],
    ];

    const [shown = [], bystander = [], probed] = await told(queries, async () => {
      const booking = { customer: { name: 'Acme' }, note: 'Nut allergy' };
      await book(users.desk.agent, { ...booking, private: true, ...day('09:00', '10:00') });
      await book(users.desk.agent, { ...booking, ...day('10:00', '11:00') });
      await book(chain.admin, { roomId: 'fuji', ...day('10:00', '11:00') });
      await users.desk.agent.put('/rooms/alder/draft').send(day('11:00', '12:00')).expect(200);
    });

    expect(bystander.map(({ status }) => status)).toEqual(['confirmed', 'confirmed', 'draft']);
    expect(shown).toEqual(bystander.slice(0, 2));
    expect(shown).toMatchObject([null, 'Review'].map((title) => ({ title, customer: null })));
    expect(probed).toEqual([]);
  });

  test.each([
    ['title', 'filter.0: must be JSON'],
    ['{"colour":"red"}', 'filter.0: Unrecognized key: "colour"'],
    ['{"capacity":{"gte":"many"}}', 'filter.0.capacity.gte: Invalid input: expected number, received string'],
    ['{"capacity":{"over":5}}', 'filter.0.capacity: Unrecognized key: "over"'],
    ['{"capacity":"many"}', 'filter.0.capacity: Invalid input: expected number or object'],
    ['{"type":"cancelled"}', 'filter.0.type: Invalid option: expected one of "booking.'],
    ['{"type":{"ne":["gone"]}}', 'filter.0.type.ne.0: Invalid option'],
    ['{"start":{"gt":"soon"}}', 'filter.0.start.gt: must be a time such as'],
  ])('a wrong one is refused with the cause: %#', async (filter, detail) => {
    const { body } = await chain.admin.get('/stream').query({ filter }).expect(400);

    expect(body.detail).toContain(detail);
  });

  test("a subscription's is too", async () => {
    const { body } = await chain.admin.post('/subscriptions').send({ filter: { roomId: { in: ['a b'] } } });

    expect(body.errors).toEqual([{ field: 'filter.roomId.in.0', message: expect.stringContaining('letters') }]);
  });
});

onBothLogs((chain) => {
  test("the inbox's events reach only their user, and resume like the rest", async () => {
    const [ann, bob, roomId] = [await chain.user('member'), await chain.user('member'), await chain.room()];
    await ann.agent
      .post('/subscriptions')
      .send({ name: 'My room', topic: { kind: 'room', id: roomId } })
      .expect(201);
    using only = await chain.otherSite.stream({ inbox: 'only' }, ann);
    using both = await chain.otherSite.stream({ inbox: 'true' }, ann);
    using without = await chain.otherSite.stream({}, ann);
    using others = await chain.otherSite.stream({ inbox: 'true' }, bob);
    const lastEventId = only.response.headers['roomlog-position'] as string;

    const { id: bookingId } = await book(chain.admin, { roomId, private: true, ...freshDay()('09:00', '10:00') });
    await expect.poll(() => only.inbox).toHaveLength(1);
    const ids = only.inbox[0]?.data.items?.map(({ id }) => id);
    await ann.agent.post('/inbox/read').send({ ids }).expect(200);
    await chain.system.caughtUp();
    const later = await book(chain.admin, freshDay()('09:00', '10:00'));

    for (const stream of [both, without, others])
      await expect.poll(() => stream.bookingIds).toEqual([bookingId, later.id]);
    await expect.poll(() => only.inbox).toEqual(both.inbox);
    expect(only.inbox).toMatchObject([
      {
        type: 'inbox.received',
        data: { items: [{ subscription: { name: 'My room' }, notice: { bookingId, title: null } }] },
      },
      { type: 'inbox.read', data: {} },
    ]);
    expect([only.events, without.inbox, others.inbox]).toEqual([[], [], []]);
    const contents = ({ inbox }: EventStream) => inbox.map(({ type, data }) => ({ type, data }));
    for (const [index, id] of [lastEventId, only.inbox[0]?.id].entries()) {
      using resumed = await chain.system.sites[0].stream({ inbox: 'only' }, { ...ann, lastEventId: id });
      await expect.poll(() => contents(resumed)).toEqual(contents(only).slice(index));
    }
  });
});
