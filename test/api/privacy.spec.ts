import type { BookingView } from '@roomlog/contracts';
import { beforeAll, describe, expect, test } from 'vitest';
import { askFor, book, freshDay, listed, problemOf, useHotelChain, type User } from './hotel-chain.js';

const chain = useHotelChain();
const customer = { name: 'Mei Tan', phone: '+65 5550 0100', idNumber: 'X0000000A' };
const details = { title: 'Project Heron', customer };
const users = {} as Record<'owner' | 'member' | 'auditor' | 'desk' | 'desk elsewhere', User>;

beforeAll(async () => {
  users.owner = await chain.user('member');
  for (const role of ['member', 'auditor', 'desk'] as const) users[role] = await chain.user(role);
  users['desk elsewhere'] = await chain.system.addUser({ role: 'member' }, { role: 'desk', hotelId: 'tokyo' });
});

/** Which details are anywhere in the raw answer. */
function revealedBy(answer: unknown) {
  const text = JSON.stringify(answer);
  const signs = {
    title: ['Heron'],
    booker: [`"${users.owner.id}"`, users.owner.name],
    customer: Object.values(customer),
  };
  return Object.entries(signs).flatMap(([detail, words]) =>
    words.some((word) => text.includes(word)) ? [detail] : [],
  );
}

const ALL = ['title', 'booker', 'customer'];
const MEETING = ['title', 'booker'];

describe.each([
  ['owner', ALL, ALL],
  ['desk', ALL, ALL],
  ['member', MEETING, []],
  ['auditor', MEETING, []],
  ['desk elsewhere', MEETING, []],
] as const)('the %s', (who, ofOpen, ofPrivate) => {
  test.each([false, true])('sees the same on every surface (private: %s)', async (isPrivate) => {
    const { token } = users[who];
    const agent = chain.otherSite.as(token);
    const day = freshDay();
    await chain.system.caughtUp();
    using live = await chain.otherSite.stream({}, { token });
    await expect.poll(() => live.lastId).toBeDefined();
    const lastEventId = live.lastId;

    const { id } = await book(users.owner.agent, { ...day('10:00', '12:00'), ...details, private: isPrivate });
    await expect.poll(() => live.bookingIds).toEqual([id]);
    using resumed = await chain.otherSite.stream({}, { token, lastEventId });
    await expect.poll(() => resumed.bookingIds).toEqual([id]);

    const visible = isPrivate ? ofPrivate : ofOpen;
    const list = await agent.get('/bookings').query(day.whole);
    const [one, history] = [await agent.get(`/bookings/${id}`), await agent.get(`/bookings/${id}/history`)];
    expect(list.body.items).toMatchObject([{ id }]);
    expect([list.body, one.body, history.body, live.events, resumed.events].map(revealedBy)).toEqual(
      Array(5).fill(visible),
    );
    const byOwner = await listed(agent, '/bookings', { ...day.whole, bookedBy: users.owner.id });
    expect(byOwner).toEqual(visible.length > 0 ? [id] : []);
  });
});

test('a clash gives nothing away, for a booking or a move', async () => {
  const day = freshDay();
  const { agent } = users.member;
  await book(users.owner.agent, { ...day('10:00', '12:00'), ...details, private: true });
  const { id } = await book(agent, day('15:00', '16:00'));

  for (const ask of [() => askFor(agent, {}), () => agent.patch(`/bookings/${id}`)]) {
    const refusal = await ask().send(day('11:00', '13:00'));
    expect([await problemOf(refusal), revealedBy(refusal.body)]).toEqual(['409 room-taken', []]);
  }
});

test('making a booking private hides its earlier steps too', async () => {
  const { agent, token } = users.member;
  using before = await chain.system.sites[0].stream();
  await expect.poll(() => before.lastId).toBeDefined();
  const lastEventId = before.lastId;
  const { id } = await book(users.owner.agent, { ...freshDay()('10:00', '12:00'), ...details });

  await users.owner.agent.patch(`/bookings/${id}`).send({ private: true }).expect(200);

  using resumed = await chain.system.sites[0].stream({}, { token, lastEventId });
  await expect.poll(() => resumed.bookingIds).toEqual([id, id]);
  const history = await agent.get(`/bookings/${id}/history`).expect(200);
  expect(revealedBy([history.body, resumed.events])).toEqual([]);
});

test('a status URL answers only the user who asked', async () => {
  const booking: BookingView = await book(users.owner.agent, { ...freshDay()('10:00', '12:00'), ...details });
  const decision = (await chain.system.decisions()).find(({ outcome }) => JSON.stringify(outcome).includes(booking.id));
  const url = `/requests/${decision?.command?.id}`;

  expect((await users.owner.agent.get(url).expect(201)).body).toEqual(booking);
  expect(revealedBy((await users.desk.agent.get(url).expect(202)).body)).toEqual([]);
});

test('the decisions hold no personal data', async () => {
  await book(users.owner.agent, { ...freshDay()('10:00', '12:00'), ...details });

  expect(JSON.stringify(await chain.system.decisions())).not.toMatch(
    /Heron|Mei Tan|5550 0100|X0000000A|Name of|argon2/,
  );
});
