import type { DataSubject, Dossier, PeopleFound } from '@roomlog/contracts';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { tracesIn } from '../system/raw-bytes.js';
import {
  askFor,
  book,
  dayIn,
  historyOf,
  idsOf,
  listed,
  problemOf,
  read,
  useHotelChain,
  useStaff,
} from './hotel-chain.js';
import { ownHotel } from './own-hotel.js';
import { subscribe } from './watching.js';

const chain = useHotelChain({ settings: () => ({ takeover: 600 }) });
const users = useStaff(chain);
const on = (days: number) => dayIn(days)('09:00', '10:00');

const call = async <Answer>(what: string, body: object): Promise<Answer> =>
  (await chain.admin.post(`/personal-data/${what}`).send(body).expect(200)).body;
const search = (q: string) => call<PeopleFound>('search', { q });
const subjectFor = async (q: string): Promise<DataSubject> => ({
  customers: (await search(q)).customers.map(({ key }) => key),
});
const erasedFor = async (cause: string) =>
  (await chain.system.decisions()).flatMap(({ command }) =>
    command?.request.type === 'EraseValues' && command.request.cause === cause ? command.request.values : [],
  );

describe('a customer', () => {
  test('is found in every spelling, also where they were replaced', async () => {
    const roomId = await chain.room();
    await book(chain.admin, {
      roomId,
      ...on(10),
      customer: { name: 'Zoë Müller', phone: '+49 (0)30 5550 1234', idNumber: 'L01X00T47' },
    });
    const { id } = await book(chain.admin, {
      roomId,
      ...on(11),
      customer: { name: 'MULLER, Zoe', email: 'zm@guest.example' },
    });
    await chain.admin
      .patch(`/bookings/${id}`)
      .send({ customer: { name: 'Someone Else' } })
      .expect(200);

    const names = async (q: string) => (await search(q)).customers.map(({ name }) => name);
    expect(await names('zoe muller')).toEqual(['Zoë Müller', 'MULLER, Zoe']);
    for (const q of ['030 55501234', '+49 30 5550 1234', 'l01x00t47']) expect(await names(q)).toEqual(['Zoë Müller']);
    expect(await names('ZM@guest.example')).toEqual(['MULLER, Zoe']);
    expect((await search('5550 1234')).customers).toMatchObject([{ idNumber: '•••T47', bookings: 1 }]);
  });

  test('is exported without anyone else, and erased without anyone else', async () => {
    const roomId = await chain.room();
    const [customer, other] = [{ name: 'Ida Wrenfield', idNumber: 'P7654321' }, { name: 'Otto Other' }];
    const single = await book(chain.admin, { roomId, ...on(10), title: 'First title', customer });
    await chain.admin.patch(`/bookings/${single.id}`).send({ title: 'Second title', note: 'Vegan' }).expect(200);
    const series = await book(chain.admin, {
      roomId,
      ...on(20),
      title: 'Weekly',
      customer,
      rrule: 'FREQ=DAILY;COUNT=2',
    });
    const handedOn = `${series.id}-2`;
    await chain.admin.patch(`/bookings/${handedOn}`).send({ title: 'Otto’s', customer: other }).expect(200);
    const mention = await book(chain.admin, { roomId, ...on(30), title: 'Lunch with IDA WRENFIELD', customer: other });
    const watch = await subscribe(users.desk.agent, { filter: { customer: { in: ['Ida Wrenfield'] } } });
    const subject = await subjectFor('wrenfield');

    const dossier = await call<Dossier>('export', subject);
    expect(idsOf(dossier.bookings)).toEqual([single.id, `${series.id}-1`]);
    expect(dossier.entries).toEqual([
      { bookingId: single.id, title: 'First title', customer },
      { bookingId: series.id, title: 'Weekly', customer },
      { bookingId: single.id, title: 'Second title', note: 'Vegan' },
    ]);
    expect(dossier).toMatchObject({ subscriptions: [{ id: watch.id }], mentions: [{ bookingId: mention.id }] });
    expect(JSON.stringify(dossier)).not.toContain('Otto');

    expect(await call('erase', subject)).toEqual({ bookings: 2, subscriptions: 1, user: false });
    const there = await chain.elsewhere();
    expect(JSON.stringify(await historyOf(there, single.id))).not.toMatch(/First|Second|Vegan|Ida/);
    expect(await read(there, handedOn)).toMatchObject({ title: 'Otto’s', customer: other });
    expect((await read(there, mention.id)).title).toContain('IDA');
    expect(await listed(users.desk.agent, '/subscriptions')).toEqual([]);
    expect((await there.get('/customers').query({ q: 'wrenf' })).body.items).toEqual([]);
    expect(await problemOf(askFor(there, { roomId, ...on(10) }))).toBe('409 room-taken');

    expect(await call('erase', { ...subject, bookingIds: [mention.id] })).toMatchObject({ bookings: 1 });
    expect(await read(chain.admin, mention.id)).toMatchObject({ title: null, erased: true });
  });

  test('has the texts of their own time with a booking, their earlier details, and the reason why they were moved', async () => {
    const { oak, elm } = await ownHotel(chain, { oak: {}, elm: {} });
    const change = (id: string, fields: object) => chain.admin.patch(`/bookings/${id}`).send(fields).expect(200);
    const { id } = await book(chain.admin, { roomId: oak, ...on(10), title: 'Before anyone' });
    await change(id, { title: 'Zed’s', customer: { name: 'Zed Quarry', idNumber: 'Z1234567' } });
    await change(id, { customer: { name: 'Zed Quarry', email: 'zq@guest.example' } });
    const moves = [{ bookingId: id, toRoomId: elm, version: 3 }];
    await chain.admin.post('/relocations').send({ roomId: oak, moves, reason: 'Wheelchair access' }).expect(200);
    await change(id, { title: 'Handed on', customer: { name: 'Otto Other' } });
    await change(id, { note: 'Otto is diabetic' });
    const namesake = await book(chain.admin, {
      roomId: oak,
      ...on(11),
      title: 'Another’s',
      customer: { name: 'Zed Quarry' },
    });
    await subscribe(chain.admin, { name: 'Zed Quarry feed', filter: { customer: { in: ['Otto Other'] } } });
    const subject = await subjectFor('zq@guest.example');

    const dossier = await call<Dossier>('export', subject);
    await call('erase', subject);

    expect([dossier.mentions, dossier.subscriptions.length]).toEqual([[{ bookingId: namesake.id }], 1]);
    expect(JSON.stringify(dossier)).not.toMatch(/Otto|Another/);
    expect(JSON.stringify(await historyOf(chain.admin, id))).not.toMatch(/Before|Zed|Wheelchair/);
    expect(await read(chain.admin, id)).toMatchObject({ title: 'Handed on', note: 'Otto is diabetic' });
    expect((await read(chain.admin, namesake.id)).customer).toEqual({ name: 'Zed Quarry' });
  });

  test('shows the whole ID number only on the booking, and only to those who serve', async () => {
    const roomId = await chain.room();
    using stream = await chain.system.sites[0].stream({ roomId });
    const customer = { name: 'Bea Papers', idNumber: 'C01X00T478' };
    const { id, customer: shown } = await book(users.ann.agent, { roomId, ...on(10), customer });
    const maskedOne = { ...customer, idNumber: '•••478' };

    await users.ann.agent
      .patch(`/bookings/${id}`)
      .send({ customer: { ...shown, phone: '123' } })
      .expect(200);

    expect([shown, (await read(users.desk.agent, id)).customer]).toEqual([maskedOne, { ...customer, phone: '123' }]);
    await expect.poll(() => stream.events).toHaveLength(2);
    const completed = await users.ann.agent.get('/customers').query({ q: 'papers' });
    expect(JSON.stringify([stream.events, await historyOf(chain.admin, id), completed.body])).not.toContain('C01X');
    expect(await problemOf(askFor(users.ann.agent, { roomId, ...on(11), customer: shown }))).toBe(
      '400 invalid-request',
    );
  });
});

test('an erased user is signed out and goes by their id, and their bookings stay', async () => {
  const user = await chain.user('member');
  const { id } = await book(user.agent, { roomId: await chain.room(), ...on(10), customer: { name: 'Not Them' } });
  await subscribe(user.agent, { name: 'Mine', topic: { kind: 'mine' } });
  const subject = { userId: user.id };

  expect(idsOf((await search(user.name)).users)).toContain(user.id);
  const dossier = await call<Dossier>('export', subject);
  expect(dossier).toMatchObject({
    user: { name: user.name },
    bookings: [{ id, customer: null }],
    subscriptions: [{ terms: { name: 'Mine' } }],
  });
  expect(JSON.stringify(dossier)).not.toMatch(/argon2|Not Them/);
  expect(await call('erase', subject)).toEqual({ bookings: 0, subscriptions: 1, user: true });

  expect(await problemOf(user.agent.get('/inbox'))).toBe('401 not-signed-in');
  expect(await read(await chain.elsewhere(), id)).toMatchObject({
    title: 'Review',
    bookedBy: { id: user.id, name: user.id },
  });
  expect(await call('erase', subject)).toEqual({ bookings: 0, subscriptions: 0, user: false });
});

test('only an admin of the chain may, and not to the last one', async () => {
  const { agent } = await chain.user('admin');
  const { body: self } = await chain.admin.get('/sessions/current');

  for (const [what, body] of Object.entries({
    search: { q: 'ida' },
    export: { userId: users.ann.id },
    erase: { userId: users.ann.id },
  })) {
    expect(await problemOf(agent.post(`/personal-data/${what}`).send(body))).toBe('403 forbidden');
  }
  expect(await problemOf(chain.admin.post('/personal-data/erase').send({ userId: self.id }))).toBe('409 last-admin');
  expect(await problemOf(chain.admin.post('/personal-data/erase').send({}))).toBe('400 invalid-request');
  expect(await problemOf(users.manager.agent.patch('/hotels/berlin').send({ retentionDays: 1 }))).toBe('403 forbidden');
});

test('a retention period erases what is long enough over, at its own hotel', async () => {
  const { hotelId, oak } = await ownHotel(chain, { oak: {} });
  const customer = { name: 'Old Guest' };
  const [old, recent, series, elsewhere] = [
    await book(chain.admin, { roomId: oak, ...on(-40), customer }),
    await book(chain.admin, { roomId: oak, ...on(-20), customer }),
    await book(chain.admin, { roomId: oak, ...on(-50), customer, rrule: 'FREQ=DAILY;INTERVAL=45;COUNT=2' }),
    await book(chain.admin, { roomId: await chain.room(), ...on(-40), customer }),
  ];

  await chain.admin.patch(`/hotels/${hotelId}`).send({ retentionDays: 30 }).expect(200);

  await expect.poll(() => read(chain.admin, old.id)).toMatchObject({ erased: true, customer: null });
  for (const { id } of [recent, series, elsewhere]) expect((await read(chain.admin, id)).customer).toEqual(customer);
  expect(await erasedFor('retention')).toHaveLength(1);
});

test('what was typed for a refused hall, and a photo that is removed, go by themselves', async () => {
  const { hall, east, west } = await ownHotel(chain, {
    east: {},
    west: {},
    a: {},
    b: {},
    hall: { sections: ['east', 'west', 'a', 'b'] },
  });
  for (const roomId of [east, west]) await book(chain.admin, { roomId, ...on(10), title: 'Kept title' });
  const picture = (background: string) =>
    sharp({ create: { width: 8, height: 8, channels: 3, background } })
      .png()
      .toBuffer();
  for (const colour of ['red', 'blue'])
    await chain.admin
      .post(`/rooms/${east}/photos`)
      .type('image/png')
      .send(await picture(colour))
      .expect(201);
  const [removed, kept] = (await chain.admin.get(`/rooms/${east}`)).body.photos;
  const bytes = (await chain.admin.get(`/rooms/${east}/photos/${removed}`)).body.toString('base64');

  await chain.admin.delete(`/rooms/${east}/photos/${removed}`).expect(200);
  await askFor(chain.admin, { roomId: hall, ...on(10), title: 'Never held' }).expect(409);

  const refused = (await chain.system.decisions()).find(
    ({ command }) => command?.request.type === 'BookRoom' && command.request.roomId === hall,
  );
  await expect.poll(() => erasedFor('stray')).toContain(refused?.value);
  await expect.poll(() => tracesIn(chain.system.folder, ['Never held', bytes]), { interval: 200 }).toEqual([]);
  await chain.admin.get(`/rooms/${east}/photos/${kept}`).expect(200);
  expect(await tracesIn(chain.system.folder, ['Kept title'])).not.toEqual([]);
});
