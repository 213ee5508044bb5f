import { beforeAll, expect, test } from 'vitest';
import type { Agent } from '../system/site-handle.js';
import { hours } from '../system/times.js';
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
