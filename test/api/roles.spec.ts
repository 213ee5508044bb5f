import { beforeAll, expect, test } from 'vitest';
import type { Agent } from '../system/site-handle.js';
import { at, hours } from '../system/times.js';
import { book, freshDay, listed, useHotelChain, type User } from './hotel-chain.js';

const chain = useHotelChain({ sites: 1 });
const users: Record<string, User> = {};

beforeAll(async () => {
  for (const role of ['admin', 'manager', 'desk', 'member', 'auditor'] as const) users[role] = await chain.user(role);
  users['chain-admin'] = await chain.system.addUser({ role: 'admin' });
  users['chain-manager'] = await chain.system.addUser({ role: 'manager' });
  users['tokyo-admin'] = await chain.user('admin', 'tokyo');
  users.roleless = await chain.system.addUser();
});

let count = 0;
const fresh = () => `new-${++count}`;
const made = async (path: string, body: object) =>
  `${path}/${(await chain.admin.post(path).send(body).expect(201)).body.id}`;
const aHotel = () => ({ id: fresh(), name: 'Hotel', timeZone: 'UTC' });
const aType = () => ({ id: fresh(), name: 'Type' });
const aRoom = () => ({ id: fresh(), hotelId: 'berlin', name: 'Room', typeId: 'meeting', capacity: 4 });
const aUser = (hotelId?: string) => ({
  username: fresh(),
  password: 'a password',
  name: 'User',
  roles: [{ role: 'desk', hotelId }],
});
const aBooking = () => ({ roomId: 'alder', title: 'Review', ...freshDay()('09:00', '10:00') });
const aRunningMeeting = async () => {
  const [start, end] = [-5, 60].map((minutes) => new Date(Date.now() + minutes * 60_000));
  return { roomId: await chain.room(), title: 'Review', start, end };
};
const aRequest = async () =>
  (await book(users.member!.agent, { ...aBooking(), roomId: await chain.room({ policy: { approval: true } }) })).id;
const step = (name: string, booking: () => object | Promise<object>, body?: object) => async (agent: Agent) =>
  agent.post(`${await made('/bookings', await booking())}/${name}`).send(body);
const rename = { name: 'Renamed' };

const CHAIN_ADMIN = ['chain-admin'];
const CHAIN_MANAGERS = [...CHAIN_ADMIN, 'chain-manager'];
const ADMINS = [...CHAIN_ADMIN, 'admin'];
const MANAGERS = [...CHAIN_MANAGERS, 'admin', 'manager'];
const STAFF = [...MANAGERS, 'desk'];
const BOOKERS = [...STAFF, 'member'];
const VIEWERS = [...BOOKERS, 'auditor'];

test.each<[string, string[], (agent: Agent) => PromiseLike<{ status: number }>]>([
  ['add a hotel', CHAIN_ADMIN, (a) => a.post('/hotels').send(aHotel())],
  ['read a hotel', VIEWERS, (a) => a.get('/hotels/berlin')],
  ["set a hotel's policy", MANAGERS, (a) => a.patch('/hotels/berlin').send({ policy: { offerMinutes: 60 } })],
  ["preview a hotel's change", MANAGERS, (a) => a.post('/hotels/berlin/preview').send({})],
  ['edit a hotel', ADMINS, (a) => a.patch('/hotels/berlin').send(rename)],
  ['retire a hotel', CHAIN_ADMIN, async (a) => a.delete(await made('/hotels', aHotel()))],
  ['add a type', CHAIN_MANAGERS, (a) => a.post('/room-types').send(aType())],
  ['list types', [...VIEWERS, 'tokyo-admin'], (a) => a.get('/room-types')],
  ['read a type', [...VIEWERS, 'tokyo-admin'], (a) => a.get('/room-types/meeting')],
  ['edit a type', CHAIN_MANAGERS, (a) => a.patch('/room-types/meeting').send(rename)],
  ['retire a type', CHAIN_MANAGERS, async (a) => a.delete(await made('/room-types', aType()))],
  ['add a room', MANAGERS, (a) => a.post('/rooms').send(aRoom())],
  ['list rooms', VIEWERS, (a) => a.get('/rooms?hotelId=berlin')],
  ['read a room', VIEWERS, (a) => a.get('/rooms/alder')],
  ['edit a room', MANAGERS, (a) => a.patch('/rooms/alder').send(rename)],
  ['retire a room', MANAGERS, async (a) => a.delete(await made('/rooms', aRoom()))],
  ["add a hotel's user", ADMINS, (a) => a.post('/users').send(aUser('berlin'))],
  ['add a user of the chain', CHAIN_ADMIN, (a) => a.post('/users').send(aUser())],
  ['read a user', ADMINS, (a) => a.get(`/users/${users.desk!.id}`)],
  ['edit a user', ADMINS, (a) => a.patch(`/users/${users.desk!.id}`).send(rename)],
  ["edit the chain's admin", CHAIN_ADMIN, (a) => a.patch(`/users/${users['chain-admin']!.id}`).send(rename)],
  [
    'give a chain role',
    CHAIN_ADMIN,
    async (a) => a.patch(await made('/users', aUser('berlin'))).send({ roles: aUser().roles }),
  ],
  ['retire a user', ADMINS, async (a) => a.delete(await made('/users', aUser('berlin')))],
  ['ask what is free', VIEWERS, (a) => a.get('/availability').query({ hotelId: 'berlin', ...hours(9, 10) })],
  ['book', BOOKERS, (a) => a.post('/bookings').send(aBooking())],
  ["list a hotel's bookings", VIEWERS, (a) => a.get('/bookings?hotelId=berlin')],
  ["list a room's bookings", VIEWERS, (a) => a.get('/bookings?roomId=alder')],
  ['read a booking', VIEWERS, async (a) => a.get(await made('/bookings', aBooking()))],
  ['read a history', VIEWERS, async (a) => a.get(`${await made('/bookings', aBooking())}/history`)],
  ["edit another's booking", STAFF, async (a) => a.patch(await made('/bookings', aBooking())).send({ title: 'Mine' })],
  ["cancel another's booking", STAFF, async (a) => a.delete(await made('/bookings', aBooking()))],
  ["read a room's policy", VIEWERS, (a) => a.get('/rooms/alder/policy')],
  ["preview a room's change", MANAGERS, (a) => a.post('/rooms/alder/preview').send({})],
  ['see closed times', VIEWERS, (a) => a.get('/availability/closed').query({ roomIds: 'alder', ...freshDay().whole })],
  ['list conflicts', STAFF, (a) => a.get('/conflicts?hotelId=berlin')],
  ['list approvals', MANAGERS, (a) => a.get('/approvals?hotelId=berlin')],
  ['find colleagues', STAFF, (a) => a.get('/colleagues?hotelId=berlin')],
  ['keep a draft', STAFF, (a) => a.put('/rooms/alder/draft').send(freshDay()('09:00', '10:00'))],
  ['give up a draft', STAFF, (a) => a.delete('/rooms/alder/draft')],
  ['preview a booking', BOOKERS, (a) => a.post('/bookings/preview').send(aBooking())],
  ['book for another', STAFF, (a) => a.post('/bookings').send({ ...aBooking(), bookedFor: users.member!.id })],
  ['book a paid function', STAFF, (a) => a.post('/bookings').send({ ...aBooking(), paid: true })],
  ['override', MANAGERS, (a) => a.post('/bookings').send({ ...aBooking(), overrideReason: 'Agreed' })],
  ["preview a change to another's", STAFF, step('preview', aBooking, { title: 'Mine' })],
  ["confirm another's hold", STAFF, step('confirm', () => ({ ...aBooking(), holdUntil: at(3, 0) }))],
  ["extend another's booking", STAFF, step('extend', aBooking, { minutes: 5 })],
  ["check another's meeting in", STAFF, step('check-in', aRunningMeeting)],
  ["end another's meeting", STAFF, step('end', aRunningMeeting)],
  ["cancel another's with a body", STAFF, step('cancel', aBooking)],
  ['override a cancellation', MANAGERS, step('cancel', aBooking, { overrideReason: 'Agreed' })],
  [
    "restore another's booking",
    STAFF,
    async (a) => a.post(`/bookings/${(await chain.admin.delete(await made('/bookings', aBooking()))).body.id}/restore`),
  ],
  ['approve', MANAGERS, async (a) => a.post(`/bookings/${await aRequest()}/approve`)],
  ['decline', MANAGERS, async (a) => a.post(`/bookings/${await aRequest()}/decline`)],
])('who may %s', async (_, allowed, attempt) => {
  for (const [who, { agent }] of Object.entries(users)) {
    const { status } = await attempt(agent);

    expect([who, status < 300 ? 'allowed' : status]).toEqual([who, allowed.includes(who) ? 'allowed' : 403]);
  }
});

test('a member changes and cancels their own booking', async () => {
  const { agent } = users.member!;
  const { id } = await book(agent, aBooking());

  await agent.patch(`/bookings/${id}`).send({ title: 'Mine' }).expect(200);
  await agent.delete(`/bookings/${id}`).expect(200);
});

test("another hotel's staff find only their own hotel in every list and stream", async () => {
  const { agent, id, token } = users['tokyo-admin']!;
  const [site] = chain.system.sites;
  using stream = await site.stream({}, { token });
  await book(chain.admin, aBooking());
  const theirs = await book(chain.admin, { ...aBooking(), roomId: 'fuji' });

  expect(await listed(agent, '/hotels')).toEqual(['tokyo']);
  expect(await listed(agent, '/rooms')).toEqual(['fuji']);
  expect(await listed(agent, '/availability', hours(9, 10))).toEqual(['fuji']);
  expect(await listed(agent, '/users')).toEqual([id]);
  expect(await listed(agent, '/bookings')).toEqual([theirs.id]);
  await agent.get('/bookings?hotelId=tokyo&roomId=alder').expect(403);
  await expect.poll(() => stream.bookingIds).toEqual([theirs.id]);
  await expect(site.stream({ hotelId: 'berlin' }, { token })).rejects.toThrow('403');
});
