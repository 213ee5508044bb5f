import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { auditEntry, type AuditEntry } from '@roomlog/contracts';
import { parse } from 'csv-parse/sync';
import { beforeAll, expect, test } from 'vitest';
import type { Agent } from '../system/site-handle.js';
import { spreadHotel } from '../system/spread-hotel.js';
import { askFor, book, freshDay, problemOf, useHotelChain, useStaff, type User } from './hotel-chain.js';

const chain = useHotelChain();
const staff = useStaff(chain);
let auditor: User;
beforeAll(async () => {
  auditor = await chain.user('auditor');
});

const customer = { name: 'Philippa Quarrender', phone: '+44 20 7946 0999', idNumber: 'S1234567X' };
const [HIDDEN, ERASED] = [{ withheld: 'hidden' }, { withheld: 'erased' }];

async function audit(agent: Agent, query: object = {}): Promise<AuditEntry[]> {
  const { body } = await agent
    .get('/audit')
    .query({ limit: 1000, ...query })
    .expect(200);
  return auditEntry.array().parse(body.items);
}
const told = (entries: AuditEntry[]) => entries.map(({ action, outcome }) => `${action} ${outcome}`);
const exported = async (agent: Agent, query: object) =>
  String((await agent.get('/audit/export').query(query).responseType('blob').expect(200)).body);

test('a refusal names the step by which the winner took the slot, and its lead', async () => {
  const [roomId, day] = [await chain.room(), freshDay()];
  const { id } = await book(staff.ann.agent, { roomId, ...day('08:00', '09:00') });
  const atOtherSite = await chain.elsewhere(staff.desk);
  await atOtherSite.patch(`/bookings/${id}`).send(day('10:00', '11:00')).expect(200);
  await staff.ann.agent
    .patch(`/bookings/${id}`)
    .send({ title: 'Renamed', end: day('10:00', '12:00').end })
    .expect(200);
  await askFor(staff.bob.agent, { roomId, ...day('10:30', '11:30') }).expect(409);
  await staff.ann.agent.patch(`/bookings/${id}`).set('If-Match', '"1"').send({ title: 'Late' }).expect(412);
  await staff.ann.agent.delete(`/bookings/${id}`).expect(200);

  const entries = await audit(auditor.agent, { bookingId: id.toLowerCase() });

  const [cancelled, stale, clash, renamed, moved] = entries;
  expect(told(entries)).toEqual([
    'CancelBooking accepted',
    'ChangeBooking refused',
    'BookRoom refused',
    'ChangeBooking accepted',
    'ChangeBooking accepted',
    'BookRoom accepted',
  ]);
  const winner = { id, entryId: moved!.id, actor: { id: staff.desk.id }, site: 'site-2', askedAt: moved!.askedAt };
  for (const loser of [clash!, stale!]) {
    const byMilliseconds = Date.parse(loser.askedAt) - Date.parse(moved!.askedAt);
    expect(loser.beatenBy).toMatchObject([{ ...winner, byMilliseconds }]);
  }
  expect(clash).toMatchObject({ refusal: 'room-taken', actor: { name: staff.bob.name }, subjects: [{ roomId }] });
  expect(renamed!.subjects[0]!.changes).toEqual([
    { field: 'end', before: expect.stringContaining('T11:00'), after: expect.stringContaining('T12:00') },
    { field: 'title', before: 'Review', after: 'Renamed' },
  ]);
  expect(cancelled!.subjects[0]!.changes).toEqual([{ field: 'status', before: 'confirmed', after: 'cancelled' }]);
  expect(told(await audit(auditor.agent, { roomId, site: 'site-2' }))).toEqual(['ChangeBooking accepted']);
  expect(await audit(auditor.agent, { roomId, outcome: 'refused', userId: staff.bob.id })).toEqual([clash]);
  const [from, to] = [clash!.at, cancelled!.at];
  const between = entries.filter(({ at }) => Date.parse(at) >= Date.parse(from) && Date.parse(at) < Date.parse(to));
  expect(await audit(auditor.agent, { bookingId: id, from, to })).toEqual(between);
});

test('a request across partitions is one entry, and the plumbing is there only if asked for', async () => {
  const { a, b } = await spreadHotel(chain.system, { a: {}, b: {} });
  const parts = [a, b].map((roomId) => ({ roomId, ...freshDay()('09:00', '10:00') }));
  const { body: event } = await chain.admin.post('/events').send({ title: 'Summit', parts }).expect(201);
  await chain.admin.post('/events').send({ title: 'Rival', parts: parts.toReversed() }).expect(409);

  const [rival, summit, ...rest] = await audit(chain.admin, { bookingId: event.id });

  expect(rest).toEqual([]);
  expect(summit!.subjects.map(({ id }) => id)).toEqual([event.id, `${event.id}-1`, `${event.id}-2`]);
  expect(rival!.beatenBy.map(({ entryId }) => entryId)).toEqual([summit!.id, summit!.id]);
  const plumbing = await audit(chain.admin, { roomId: a, kind: 'plumbing' });
  expect(plumbing.findLast(({ action }) => action === 'BookEvent')).toMatchObject({
    outcome: 'pending',
    at: summit!.askedAt,
  });
  expect(told(await audit(chain.admin, { roomId: b }))).toEqual(told([rival!, summit!]).concat('CreateRoom accepted'));
});

test('a page shortens a long series, puts the date that was asked for first, and an export has all', async () => {
  const roomId = await chain.room();
  const { id } = await book(chain.admin, { roomId, ...freshDay()('09:00', '10:00'), rrule: 'FREQ=DAILY;COUNT=30' });
  const seriesId = id.split('-')[0];

  const [entry] = await audit(auditor.agent, { bookingId: `${seriesId}-25` });

  expect([entry!.subjects[0]!.id, entry!.subjects.length, entry!.moreSubjects]).toEqual([`${seriesId}-25`, 20, 11]);
  expect(JSON.parse(await exported(auditor.agent, { bookingId: seriesId, format: 'jsonl' })).subjects).toHaveLength(31);
});

test("today's privacy hides whose a booking is, from every filter, and in its winners and drafts", async () => {
  const [roomId, slot] = [await chain.room(), freshDay()('09:00', '10:00')];
  const clerk = await chain.user('desk');
  await clerk.agent.put(`/rooms/${roomId}/draft`).send(slot).expect(200);
  const { id } = await book(clerk.agent, { roomId, ...slot, title: 'Merger talks', customer });
  await askFor(staff.bob.agent, { roomId, ...slot }).expect(409);
  await askFor(clerk.agent, { roomId, ...slot, private: true }).expect(409);
  await clerk.agent.patch(`/bookings/${id}`).set('If-Match', '"7"').send({ title: 'Stale' }).expect(412);
  expect(JSON.stringify(await audit(auditor.agent, { roomId }))).toContain('Merger talks');
  await clerk.agent.patch(`/bookings/${id}`).send({ private: true, title: 'Takeover talks' }).expect(200);

  const shown = await exported(auditor.agent, { roomId, kind: 'all', format: 'jsonl' });

  expect(['talks', 'Quarrender', `"${clerk.id}"`, clerk.name].filter((secret) => shown.includes(secret))).toEqual([]);
  expect(shown).toContain(staff.bob.name);
  expect((await auditor.agent.get('/audit').query({ userId: clerk.id, roomId, kind: 'all', limit: 1 })).body).toEqual({
    items: [],
    next: null,
  });
  const managers = await audit(staff.manager.agent, { userId: clerk.id, roomId });
  expect(managers).toHaveLength(4);
  expect(managers.at(-1)!.subjects).toMatchObject([{ name: 'Merger talks', customer: { idNumber: '•••67X' } }]);
});

test('a refused move to another hotel does not tell whose a private booking is', async () => {
  const [roomId, slot] = [await chain.room(), freshDay()('09:00', '10:00')];
  const { id } = await book(chain.admin, { roomId, ...slot, private: true });
  await chain.admin.patch(`/bookings/${id}`).set('If-Match', '"7"').send({ roomId: 'fuji' }).expect(412);

  expect(await audit(auditor.agent, { bookingId: id })).toMatchObject([
    { outcome: 'refused', actor: null, subjects: [] },
    { outcome: 'accepted', actor: null },
  ]);
});

test('a draft that gives way to the waitlist does not tell whose it was', async () => {
  const [roomId, slot] = [await chain.room(), freshDay()('09:00', '10:00')];
  await staff.desk.agent.put(`/rooms/${roomId}/draft`).send(slot).expect(200);
  await book(staff.bob.agent, { roomId, ...slot, waitlist: true });
  await staff.desk.agent.delete(`/rooms/${roomId}/draft`);

  const [closed] = await audit(auditor.agent, { roomId });

  expect(closed).toMatchObject({ action: 'CloseDraft', actor: null, subjects: [{ step: 'SlotOffered' }] });
});

test('a request that waits for other rooms does not call its reason erased', async () => {
  const { a, b } = await spreadHotel(chain.system, { a: { capacity: 2 }, b: {} });
  const parts = [a, b].map((roomId) => ({ roomId, ...freshDay()('09:00', '10:00'), attendees: 3 }));
  await chain.admin.post('/events').send({ title: 'Summit', parts, overrideReason: 'They will stand' }).expect(201);

  const reasons = async (kind: string) =>
    (await audit(chain.admin, { roomId: a, kind })).flatMap(({ reason }) => reason ?? []);

  expect([await reasons('plumbing'), await reasons('bookings')]).toEqual([[], ['They will stand']]);
});

test('reasons and customers are for staff, and what was erased shows as erased', async () => {
  const roomId = await chain.room({ capacity: 2 });
  const fields = { roomId, ...freshDay()('09:00', '10:00'), attendees: 3, overrideReason: 'They will stand' };
  const { id } = await book(staff.manager.agent, { ...fields, customer: { name: 'Ottoline Farthingale' } });
  const booked = async (agent: Agent) => (await audit(agent, { bookingId: id }))[0];
  expect(await booked(staff.manager.agent)).toMatchObject({ reason: 'They will stand' });
  expect(await booked(auditor.agent)).toMatchObject({ reason: HIDDEN, subjects: [{ name: 'Review' }] });
  expect(JSON.stringify(await booked(auditor.agent))).not.toContain('Ottoline');
  expect(
    await readFile(join(chain.system.sites[0].service.dataFolder, 'audit-site-1.sqlite-wal'), 'latin1'),
  ).not.toMatch(/ottoline/i);

  const { body: found } = await chain.admin.post('/personal-data/search').send({ q: 'Ottoline' }).expect(200);
  await chain.admin
    .post('/personal-data/erase')
    .send({ customers: [found.customers[0].key] })
    .expect(200);

  expect(await booked(staff.manager.agent)).toMatchObject({
    reason: ERASED,
    subjects: [{ name: ERASED, customer: ERASED }],
  });
  expect(await audit(chain.admin, { kind: 'erasures' })).toContainEqual(
    expect.objectContaining({ erasure: { cause: 'request', values: 1 } }),
  );
  expect(await audit(auditor.agent, { kind: 'erasures' })).toEqual([]);
});

test('changes to users, rooms and policies show before and after, each at its own hotels', async () => {
  const [user, inTokyo] = [await chain.user('member'), await chain.user('auditor', 'tokyo')];
  const [inBerlin, moved] = [
    { role: 'member', hotelId: 'berlin' },
    { role: 'desk', hotelId: 'tokyo' },
  ];
  await chain.admin
    .patch(`/users/${user.id}`)
    .send({ roles: [moved] })
    .expect(200);
  await chain.admin.patch(`/users/${user.id}`).send({ name: user.name, password: 'another password' }).expect(200);
  await chain.admin
    .patch('/rooms/fuji')
    .send({ capacity: 12, policy: { approval: true } })
    .expect(200);
  for (const noticeMinutes of [5, 10])
    await chain.admin.patch('/hotels/tokyo').send({ policy: { noticeMinutes } }).expect(200);
  const changes = async (agent: Agent, query: object) =>
    (await audit(agent, query)).map(({ subjects }) => subjects[0]!.changes);

  const secret = { withheld: 'secret' };
  expect((await changes(chain.admin, { userId: user.id })).slice(0, 2)).toEqual([
    [{ field: 'password', before: secret, after: secret }],
    [{ field: 'roles', before: [inBerlin], after: [moved] }],
  ]);
  expect(await changes(auditor.agent, { userId: user.id })).toEqual([
    [{ field: 'roles', before: [inBerlin], after: [] }],
    expect.arrayContaining([{ field: 'username', before: null, after: HIDDEN }]),
  ]);
  expect((await changes(inTokyo.agent, { kind: 'rooms' })).slice(0, 3)).toEqual([
    [{ field: 'policy.noticeMinutes', before: 5, after: 10 }],
    [{ field: 'policy.noticeMinutes', before: null, after: 5 }],
    [
      { field: 'capacity', before: 10, after: 12 },
      { field: 'policy.approval', before: null, after: true },
    ],
  ]);
  expect(await exported(inTokyo.agent, { kind: 'all' })).not.toMatch(/berlin|alder|RoomType|LogOpened/);
  expect(await exported(chain.admin, { kind: 'all' })).not.toMatch(/argon2|another password/);
  expect((await inTokyo.agent.get('/audit/people?q=name OF')).body.items).toHaveLength(2);
});

test('CSV keeps what people typed as text', async () => {
  const [roomId, title] = [await chain.room(), '=HYPERLINK("x"), ü'];
  await book(chain.admin, { roomId, title, ...freshDay()('09:00', '10:00') });

  const rows = parse(await exported(auditor.agent, { roomId, kind: 'bookings' }), { columns: true, bom: true });

  expect(rows).toMatchObject([{ action: 'BookRoom', name: `'${title}`, roomId, hotelId: 'berlin' }]);
});

test.each<[string, () => Agent, string]>([
  ['', () => staff.desk.agent, '403 forbidden'],
  ['/export', () => staff.ann.agent, '403 forbidden'],
  ['/people', () => staff.ann.agent, '403 forbidden'],
  ['?hotelId=tokyo', () => auditor.agent, '403 forbidden'],
  ['/export?roomId=fuji', () => auditor.agent, '403 forbidden'],
  ['?roomId=nowhere', () => auditor.agent, '404 room-not-found'],
  ['/export?from=yesterday', () => auditor.agent, '400 invalid-request'],
  ['?cursor=1-x', () => auditor.agent, '400 invalid-request'],
  ['?site=a"b', () => auditor.agent, '400 invalid-request'],
])('GET /audit%s is refused', async (rest, agent, problem) => {
  expect(await problemOf(agent().get(`/audit${rest}`))).toBe(problem);
});

test('pages hold every decision once, whichever site gives each, and a lost index is made anew', async () => {
  const { system } = chain;
  const [roomId, slot] = [await chain.room(), freshDay()('09:00', '10:00')];
  await Promise.all(Array.from({ length: 150 }, () => askFor(chain.admin, { roomId, ...slot })));
  const { service } = chain.otherSite;
  await service.stop();
  for (const suffix of ['', '-wal', '-shm'])
    await rm(join(service.dataFolder, `audit-site-2.sqlite${suffix}`), { force: true });
  await service.start();
  await system.caughtUp();

  const paged: AuditEntry[] = [];
  for (let cursor: string | null | undefined, turn = 0; cursor !== null; turn++) {
    const { body } = await system.sites[turn % 2]!.admin.get('/audit').query({ roomId, cursor, limit: 17 }).expect(200);
    paged.push(...body.items);
    cursor = body.next;
  }

  expect(new Set(paged.map(({ id }) => id)).size).toBe(151);
  expect(paged).toEqual(await audit(chain.admin, { roomId }));
  expect(paged.filter(({ beatenBy }) => beatenBy[0]?.entryId === paged.at(-2)!.id)).toHaveLength(149);
});
