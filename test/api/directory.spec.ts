import { describe, expect, test } from 'vitest';
import { askFor, book, freshDay, listed, positionOf, problemOf, useHotelChain } from './hotel-chain.js';

const chain = useHotelChain();
const aRoom = (id: string) => ({ id, hotelId: 'tokyo', name: 'Room', typeId: 'meeting', capacity: 4, amenities: [] });

describe.each([
  ['/hotels', { id: 'paris', name: 'Paris', timeZone: 'Europe/Paris' }, {}, '409 already-exists', 'hotel'],
  ['/room-types', { id: 'hall', name: 'Hall' }, {}, '409 already-exists', 'room-type'],
  ['/rooms', aRoom('elm'), {}, '409 already-exists', 'room'],
  ['/users', { username: 'ann', name: 'Ann', roles: [] }, { password: 'a password' }, '409 username-taken', 'user'],
])('%s', (path, fields, secrets, taken, subject) => {
  test('are made once, listed, edited and retired, as every site sees', async () => {
    const other = chain.otherSite.admin;
    const create = () => chain.admin.post(path).send({ ...fields, ...secrets });
    const { body: made } = await create().expect(201);
    const url = `${path}/${made.id}`;
    expect(made).toEqual({ id: made.id, ...fields, ...(subject === 'room' && { photos: [] }), retired: false });
    expect((await other.get(url)).body).toEqual(made);
    expect(await listed(other, path)).toContain(made.id);
    expect(await problemOf(create())).toBe(taken);

    expect((await other.patch(url).send({ name: 'Renamed' })).body).toEqual({ ...made, name: 'Renamed' });
    const retired = await chain.admin.delete(url).expect(200);

    expect((await other.get(url).set(positionOf(retired))).body).toEqual({ ...made, name: 'Renamed', retired: true });
    expect(await listed(other, path)).not.toContain(made.id);
    expect(await listed(other, path, { retired: true })).toEqual([made.id]);
    expect(await problemOf(other.patch(url).send({ name: 'Again' }))).toBe(`422 ${subject}-retired`);
  });

  test('that do not exist are not found', async () => {
    for (const method of ['get', 'patch', 'delete'] as const) {
      const request = chain.admin[method](`${path}/nothing`).send(method === 'patch' ? { name: 'x' } : undefined);
      expect(await problemOf(request)).toBe(`404 ${subject}-not-found`);
    }
  });
});

test('what others rest on must exist, and stays', async () => {
  const { admin } = chain;
  const { body: me } = await admin.get('/sessions/current');

  expect(await problemOf(admin.post('/rooms').send({ ...aRoom('x'), hotelId: 'x' }))).toBe('404 hotel-not-found');
  expect(await problemOf(admin.post('/rooms').send({ ...aRoom('x'), typeId: 'x' }))).toBe('404 room-type-not-found');
  expect(await problemOf(admin.delete('/hotels/berlin'))).toBe('409 has-rooms');
  expect(await problemOf(admin.delete('/room-types/meeting'))).toBe('409 has-rooms');
  expect(await problemOf(admin.delete(`/users/${me.id}`))).toBe('409 last-admin');
});

test('retiring a room with future bookings is refused, and lists them', async () => {
  await chain.system.addHotel('oslo', ['fir'], 'Europe/Oslo');
  const day = freshDay();
  await book(chain.admin, { roomId: 'fir', start: '2021-05-06T09:00', end: '2021-05-06T10:00' });
  const { id, start, end } = await book(chain.admin, { roomId: 'fir', ...day('09:00', '10:00') });

  const refusal = await chain.otherSite.admin.delete('/rooms/fir');

  expect(await problemOf(refusal)).toBe('409 has-future-bookings');
  expect(refusal.body).toMatchObject({ count: 1, bookings: [{ bookingId: id, start, end }] });
  await chain.admin.delete(`/bookings/${id}`).expect(200);
  await chain.admin.delete('/rooms/fir').expect(200);
  expect(await problemOf(askFor(chain.admin, { roomId: 'fir', ...day('09:00', '10:00') }))).toBe('422 room-retired');
  expect(await listed(chain.admin, '/bookings', { roomId: 'fir' })).toHaveLength(1);
});

test('rooms come a page at a time, as people would sort them', async () => {
  await chain.system.addHotel('rome', ['r10', 'r2', { id: 'r1', typeId: 'studio' }]);

  const { body } = await chain.admin.get('/rooms?hotelId=rome&limit=2');

  expect(body.items).toMatchObject([{ id: 'r1' }, { id: 'r2' }]);
  const { body: rest } = await chain.admin.get(`/rooms?hotelId=rome&limit=2&cursor=${body.next}`);
  expect(rest).toMatchObject({ items: [{ id: 'r10' }], next: null });
  expect(await listed(chain.admin, '/rooms', { typeId: 'studio' })).toEqual(['r1']);
});

test("correcting a hotel's zone keeps its bookings' instants", async () => {
  await chain.system.addHotel('seoul', ['pine']);
  const { id } = await book(chain.admin, { roomId: 'pine', start: '2021-05-06T09:00', end: '2021-05-06T10:00' });

  await chain.admin.patch('/hotels/seoul').send({ timeZone: 'Asia/Seoul' }).expect(200);

  expect((await chain.admin.get(`/bookings/${id}`)).body.start).toBe('2021-05-06T18:00:00+09:00');
});
