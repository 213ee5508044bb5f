import { MAX_QUEUED_OF_A_MEMBER } from '@roomlog/contracts';
import { Database, DiskFullError } from '@roomlog/sqlite';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { QueueFile } from '../../apps/site/src/queue/queue-file.js';
import { tracesIn } from '../system/raw-bytes.js';
import { entryOf, queued, queueOf, quickToNotice } from './cut-off-site.js';
import { askFor, book, bookingsOf, freshDay, positionOf, problemOf } from './hotel-chain.js';
import { useHotelChain, useStaff, type User } from './hotel-chain.js';

const chain = useHotelChain({ settings: quickToNotice('site-2') });
const staff = useStaff(chain);
const lobby = () => chain.otherSite;
const inLobby = ({ token }: User) => lobby().as(token);
const key = (name: string) => ({ 'Idempotency-Key': name });
const tracesInQueue = (word: string) => tracesIn(lobby().service.dataFolder, [word], /^queue-/);

async function cutOff(): Promise<void> {
  await chain.system.caughtUp();
  await lobby().cutOff();
}

afterEach(() => lobby().reconnect());

describe('a site that is cut off', () => {
  test('serves reads with their age, also after a restart, and refuses at once what needs the log', async () => {
    const day = freshDay();
    const { id } = await book(staff.desk.agent, day('09:00', '10:00'));
    const stream = await fetch(`${lobby().url}/api/v1/stream`, {
      headers: { authorization: `Bearer ${staff.desk.token}` },
    });
    expect((await lobby().anonymous.get('/sites')).get('roomlog-age')).toBeUndefined();
    await cutOff();
    await stream.text();
    const { cutOffSince } = (await lobby().anonymous.get('/sites')).body;

    await lobby().service.restart();

    const desk = lobby().as(await lobby().signIn(staff.desk.username, staff.desk.password));
    const read = await desk.get(`/bookings/${id}`).expect(200);
    expect(Number(read.get('roomlog-age'))).toBeGreaterThan(0);
    expect((await lobby().anonymous.get('/sites')).body.cutOffSince).toBe(cutOffSince);
    expect((await lobby().root.get('/health/ready')).body).toEqual({ status: 'ready', cutOff: true, queued: 0 });
    const newer = positionOf(await askFor(staff.desk.agent, day('10:00', '11:00')));
    const newcomer = await chain.user('desk');
    for (const refused of [
      () => desk.delete(`/bookings/${id}`),
      () => desk.get('/stream'),
      () => desk.get('/bookings').set(newer),
      () => inLobby(newcomer).get('/bookings'),
      () => lobby().admin.post('/personal-data/search').send({ q: 'Ada' }),
    ])
      expect(await problemOf(refused())).toBe('503 cut-off');

    await lobby().reconnect();
    expect((await desk.get('/bookings').set(newer).expect(200)).get('roomlog-age')).toBeUndefined();
    expect((await lobby().anonymous.get('/sites')).body.cutOffSince).toBeUndefined();
    await desk.delete(`/bookings/${id}`).expect(200);
  });

  test('never says "queued" of what a full disk has refused', async () => {
    const [day, desk] = [freshDay(), inLobby(staff.desk)];
    await cutOff();
    const before = await queueOf(desk);

    const writes = vi.spyOn(Database.prototype, 'write').mockRejectedValue(new DiskFullError('queue', 'SQLITE_FULL'));
    const refusal = await problemOf(askFor(desk, day('09:00', '10:00'))).finally(() => writes.mockRestore());

    expect(refusal).toBe('503 disk-full');
    expect(await queueOf(desk)).toEqual(before);
  });

  test('ends a session at once and for good, and everywhere when the link returns', async () => {
    const token = await lobby().signIn(staff.ann.username, staff.ann.password);
    await cutOff();

    await lobby().as(token).delete('/sessions/current').expect(200, { status: 'signed-out' });

    await lobby().as(token).get('/sessions/current').expect(401);
    await lobby().service.restart();
    await lobby().as(token).get('/sessions/current').expect(401);
    expect(await queueOf(lobby().admin)).toEqual([]);
    await lobby().reconnect();
    await chain.system.caughtUp();
    await chain.system.sites[0].as(token).get('/sessions/current').expect(401);
  });

  test('warns of a clash, refuses bad input, and confirms nothing', async () => {
    const day = freshDay();
    const known = await book(staff.desk.agent, day('09:00', '10:00'));
    await cutOff();
    const desk = inLobby(staff.desk);

    const warnings = [];
    for (const period of [day('09:30', '10:30'), day('10:00', '12:00'), day('11:00', '13:00')])
      warnings.push((await queued(askFor(desk, period))).warning);

    expect(warnings).toMatchObject([
      { code: 'room-taken', clash: { bookingId: known.id } },
      undefined,
      { code: 'queued-clash' },
    ]);
    expect(await problemOf(askFor(desk, { ...day('14:00', '15:00'), roomId: 'attic' }))).toBe('404 room-not-found');
    expect(await problemOf(askFor(desk, { ...day('14:00', '15:00'), roomId: 'fuji' }))).toBe('403 forbidden');
    expect(await bookingsOf(desk, day.whole)).toEqual([known]);
  });

  test('takes no more than 5,000 requests or 50 MB, but still a retry and a sign-out', async () => {
    const day = freshDay();
    const desk = lobby().as(await lobby().signIn(staff.desk.username, staff.desk.password));
    await cutOff();
    const ask = (name: string) => askFor(desk, day('09:00', '10:00')).set(key(name));
    const first = await queued(ask('first'));
    // Thousands of real ones would each wait for the disk.
    using size = vi.spyOn(QueueFile.prototype, 'characters', 'get').mockReturnValue(50_000_000);
    expect(await problemOf(ask('too large'))).toBe('503 queue-full');
    size.mockReturnValue(49_999_999);
    let count = 4999;
    using _ = vi.spyOn(QueueFile.prototype, 'waiting').mockImplementation(function* (this: QueueFile) {
      for (let index = 0; index < count; index++) yield this.get(first.requestId)!;
    });

    await queued(ask('last'));
    count += 1;

    expect(await problemOf(ask('too many'))).toBe('503 queue-full');
    expect((await queued(ask('first'))).requestId).toBe(first.requestId);
    await desk.delete('/sessions/current').expect(200);
  });

  test("limits a member's share of the queue", async () => {
    const [day, member] = [freshDay(), await chain.user('member')];
    await cutOff();
    const ask = (user: User) => askFor(inLobby(user), day('09:00', '10:00'));

    for (let count = 0; count < MAX_QUEUED_OF_A_MEMBER; count++) await queued(ask(member));

    expect(await problemOf(ask(member))).toBe('503 queue-full');
    await queued(ask(staff.bob));
    await lobby().reconnect();
    const fates = (await queueOf(inLobby(member), { limit: 30 })).map(({ status }) => status);
    expect(fates).toEqual(['confirmed', ...Array<string>(MAX_QUEUED_OF_A_MEMBER - 1).fill('lost')]);
  });
});

describe('when the link returns', () => {
  test('the queue is submitted in order, once each, and a request that lost has alternatives', async () => {
    const [day, clerk] = [freshDay(), await chain.user('desk')];
    await cutOff();
    const customer = { name: 'Ada Quillfeather' };
    const loser = { roomId: 'alder', title: 'Too late', ...day('09:00', '10:00'), customer };
    const parts = [{ roomId: 'cedar', ...day('16:00', '17:00') }];
    const asked = [
      await queued(askFor(inLobby(clerk), loser)),
      await queued(askFor(inLobby(clerk), { ...day('11:00', '12:00'), rrule: 'FREQ=DAILY;COUNT=2' })),
      await queued(
        inLobby(clerk)
          .post('/bookings/any')
          .send({ hotelId: 'berlin', title: 'Any', ...day('11:00', '12:00') }),
      ),
      await queued(inLobby(clerk).post('/events').send({ title: 'Gala Marzipan', parts })),
    ];
    const status = (index: number) => lobby().root.get(asked[index]!.statusUrl).auth(clerk.token, { type: 'bearer' });
    const rival = await book(staff.ann.agent, day('09:00', '10:00'));
    await lobby().service.restart();
    expect(await queued(status(0))).toEqual(asked[0]);

    await lobby().reconnect();

    expect((await queueOf(inLobby(clerk))).filter(({ queuedBy }) => queuedBy.id === clerk.id)).toMatchObject([
      { kind: 'booking', status: 'lost', customer, typed: loser, problem: { clash: { bookingId: rival.id } } },
      { kind: 'booking', status: 'confirmed', booking: { series: { occurrences: [{}, {}] } } },
      { kind: 'any-room', status: 'confirmed', title: 'Any', booking: { roomId: 'birch' } },
      { kind: 'event', status: 'confirmed', title: 'Gala Marzipan', event: { status: 'confirmed' } },
    ]);
    expect((await status(0).expect(409)).body.alternatives).toContainEqual(
      expect.objectContaining({ roomId: 'birch' }),
    );
    await status(1).expect(201);
    const commands = (await chain.system.decisions()).filter(({ command }) => command?.actor === clerk.id);
    expect(commands.map(({ command }) => command?.id).toSorted()).toEqual(
      asked.map((each) => each.requestId).toSorted(),
    );
    await expect.poll(() => tracesInQueue('Marzipan')).toEqual([]);

    expect(await tracesInQueue('Quillfeather')).not.toEqual([]);
    await inLobby(clerk).delete(`/queue/${asked[0]!.requestId}`).expect(200, { status: 'dismissed' });
    expect([await entryOf(inLobby(clerk), asked[0]!), await tracesInQueue('Quillfeather')]).toEqual([undefined, []]);
  });

  test('a key books once, though it was retried here and at another site', async () => {
    const wish = { hotelId: 'berlin', title: 'Once', ...freshDay()('09:00', '10:00') };
    const ask = (agent = inLobby(staff.desk), body = wish) => agent.post('/bookings/any').set(key('once')).send(body);
    await cutOff();

    const [first, second] = await Promise.all([queued(ask()), queued(ask())]);
    expect(second).toEqual(first);
    expect(await problemOf(ask(undefined, { ...wish, title: 'Other' }))).toBe('422 idempotency-key-reused');
    const { body: booking } = await ask(staff.desk.agent).expect(201);
    await lobby().reconnect();

    expect(await entryOf(inLobby(staff.desk), first)).toMatchObject({ status: 'confirmed', booking });
    await ask().expect(201, booking);
    expect(await bookingsOf(inLobby(staff.desk), { from: wish.start, to: wish.end })).toEqual([booking]);
  });

  test('a request whose key booked something else at another site is returned, by its status URL too', async () => {
    const [day, desk] = [freshDay(), inLobby(staff.desk)];
    await cutOff();
    const asked = await queued(askFor(desk, day('09:00', '10:00')).set(key('reused')));
    const { body: other } = await askFor(staff.desk.agent, day('11:00', '12:00')).set(key('reused')).expect(201);

    await lobby().reconnect();

    expect(await entryOf(desk, asked)).toMatchObject({
      status: 'returned',
      problem: { code: 'idempotency-key-reused' },
      typed: day('09:00', '10:00'),
    });
    expect(await problemOf(desk.get(`/requests/${asked.requestId}`))).toBe('422 idempotency-key-reused');
    expect(await bookingsOf(desk, day.whole)).toEqual([other]);
  });

  test.each([
    ['that reached the log', 'answers'],
    ['that never did', undefined],
  ] as const)('a request in flight %s is queued, and books once', async (name, only) => {
    const day = freshDay();
    const wish = { hotelId: 'berlin', title: 'In flight', ...day('09:00', '10:00') };
    await chain.system.caughtUp();
    lobby().cable?.cut(only);

    const asked = await queued(inLobby(staff.desk).post('/bookings/any').set(key(name)).send(wish));
    await lobby().service.restart();
    await lobby().reconnect();

    const booked = await bookingsOf(inLobby(staff.desk), day.whole);
    expect(booked).toHaveLength(1);
    expect(await entryOf(inLobby(staff.desk), asked)).toMatchObject({ status: 'confirmed', booking: booked[0] });
  });

  test('what was withdrawn is not sent, nor is that of a clerk who has lost the role', async () => {
    const [day, clerk] = [freshDay(), await chain.user('desk')];
    await cutOff();
    const ask = () => askFor(inLobby(clerk), { ...day('09:00', '10:00'), title: 'Zeppelin' }).set(key('withdrawn'));
    const [withdrawn, demoted] = [await queued(ask()), await queued(askFor(inLobby(clerk), day('10:00', '11:00')))];
    const path = `/queue/${withdrawn.requestId}`;
    expect(await problemOf(inLobby(clerk).delete(path))).toBe('409 still-queued');
    expect(await problemOf(inLobby(staff.ann).post(`${path}/withdraw`))).toBe('404 entry-not-found');

    await inLobby(staff.desk).post(`${path}/withdraw`).expect(200, { status: 'withdrawn' });
    expect([await problemOf(ask()), await tracesInQueue('Zeppelin')]).toEqual(['410 withdrawn', []]);
    const roles = [{ role: 'member', hotelId: 'berlin' }];
    await chain.admin.patch(`/users/${clerk.id}`).send({ roles }).expect(200);
    await lobby().reconnect();

    expect(await queueOf(inLobby(clerk))).toMatchObject([
      { id: demoted.requestId, status: 'returned', problem: { code: 'forbidden' }, typed: day('10:00', '11:00') },
    ]);
    expect(await problemOf(inLobby(clerk).post(`/queue/${demoted.requestId}/withdraw`))).toBe('409 already-sent');
    expect(await bookingsOf(chain.admin, day.whole)).toEqual([]);
  });

  test("an entry is its owner's and the desk's, and an erasure takes what was typed", async () => {
    const [day, stranger] = [freshDay(), await chain.user('desk', 'tokyo')];
    const customer = { name: 'Grace Hopscotch', idNumber: 'X1234567' };
    await book(staff.desk.agent, { ...day('09:00', '10:00'), customer });
    await cutOff();
    const asked = await queued(askFor(inLobby(staff.cem), { ...day('09:00', '10:00'), customer }));
    await lobby().reconnect();

    const seen = await Promise.all(
      [staff.desk, staff.cem, staff.bob, stranger].map((user) => entryOf(inLobby(user), asked)),
    );
    expect(seen.map((entry) => entry?.customer?.idNumber)).toEqual(['X1234567', '•••567', undefined, undefined]);
    expect([seen[1]?.typed?.customer, seen[2], seen[3]]).toEqual([{ name: customer.name }, undefined, undefined]);

    const { body: found } = await chain.admin.post('/personal-data/search').send({ q: 'Hopscotch' }).expect(200);
    await chain.admin
      .post('/personal-data/erase')
      .send({ customers: [found.customers[0].key] })
      .expect(200);
    await expect.poll(() => tracesInQueue('Hopscotch')).toEqual([]);
    expect(await entryOf(inLobby(staff.desk), asked)).toMatchObject({ status: 'lost', title: null, customer: null });
  });
});
