import type { AuditEntry } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { eventsIn, makeFeed, readFeed, textOf, unfolded } from './feed-reader.js';
import { book, dayIn, listed, problemOf, take, useHotelChain, useStaff } from './hotel-chain.js';

const chain = useHotelChain();
const users = useStaff(chain);
const day = dayIn(7);
const morning = day('09:00', '10:00');
const site = () => chain.system.sites[0];
const ofRoom = (subjectId: string) => ({ kind: 'room', subjectId }) as const;
const titlesIn = async (feed: { path: string }) =>
  eventsIn(await readFeed(site(), feed)).map(({ summary }) => textOf(summary));

test('a booking keeps its UID through a move and a restore, and its SEQUENCE rises', async () => {
  const [roomId, other] = [await chain.room({ name: 'Oak' }), await chain.room({ name: 'Elm' })];
  const { agent } = await chain.user('member');
  const feed = await makeFeed(agent, { kind: 'person', subjectId: 'me' });
  const read = async () => eventsIn(await readFeed(site(), feed));
  await book(chain.admin, { roomId, ...day('12:00', '13:00') });

  const { id } = await book(agent, { roomId, ...morning, holdUntil: dayIn(2)('12:00', '13:00').start });
  const [held] = await read();
  await take(agent, id, 'confirm');
  await agent.patch(`/bookings/${id}`).send({ roomId: other }).expect(200);
  await take(agent, id, 'cancel');
  expect(await read()).toEqual([]);
  await take(agent, id, 'restore');

  expect(held).toMatchObject({ sequence: 0, status: 'TENTATIVE', location: 'Oak', 'ROOMLOG-BOOKING-ID': id });
  expect(await read()).toMatchObject([
    { uid: held?.uid, sequence: 4, status: 'CONFIRMED', location: 'Elm', 'ROOMLOG-ROOM-ID': other },
  ]);
});

test('the ETag is the same at every site, and changes with all that the feed shows, and no other booking', async () => {
  const roomId = await chain.room();
  const customer = { name: 'Grace Erasable' };
  const { id } = await book(chain.admin, { roomId, ...morning, customer });
  const { path } = await makeFeed(chain.admin, { ...ofRoom(roomId), sight: 'own' });
  const head = await site()
    .root.head(path)
    .expect(200)
    .expect('content-type', /calendar/);
  let etag = head.get('etag') ?? '';
  async function statusNow(): Promise<number> {
    await chain.system.caughtUp();
    const answer = await chain.otherSite.root.get(path).set('If-None-Match', `"other", ${etag}`);
    etag = answer.get('etag') ?? '';
    return answer.status;
  }

  await book(chain.admin, morning);
  expect(await statusNow()).toBe(304);
  await chain.admin.patch(`/bookings/${id}`).send({ title: 'Plan' }).expect(200);
  expect([await statusNow(), await statusNow()]).toEqual([200, 304]);
  await chain.admin.patch(`/rooms/${roomId}`).send({ name: 'Renamed' }).expect(200);
  expect(await statusNow()).toBe(200);
  const { body: found } = await chain.admin.post('/personal-data/search').send({ q: customer.name }).expect(200);
  await chain.admin
    .post('/personal-data/erase')
    .send({ customers: [found.customers[0].key] })
    .expect(200);
  expect(await statusNow()).toBe(200);
  expect(await readFeed(site(), { path })).not.toMatch(/Grace|Plan/);
});

test("staff's feed is public unless they choose otherwise, and never has an ID number", async () => {
  const [roomId, { agent }] = [await chain.room(), users.desk];
  const customer = { name: 'Ada Guest', phone: '555-0100', idNumber: 'PASS-XYZ' };
  await book(agent, { roomId, ...morning, customer, note: 'Pays late' });

  const open = unfolded(await readFeed(site(), await makeFeed(agent, ofRoom(roomId))));
  const own = unfolded(await readFeed(site(), await makeFeed(agent, { ...ofRoom(roomId), sight: 'own' })));

  expect(open).toContain('SUMMARY:Review');
  expect(open).toContain('REFRESH-INTERVAL;VALUE=DURATION:PT15M');
  expect(open).not.toMatch(/Ada|Pays late/);
  expect(own).toMatch(/Pays late.*Ada Guest/);
  expect(own).not.toMatch(/XYZ|555-0100/);
});

test("a colleague's feed holds only what its owner serves, and tells of private bookings only by choice", async () => {
  const [roomId, colleague] = [await chain.room(), await chain.system.addUser({ role: 'member' })];
  await book(colleague.agent, { roomId, ...morning, title: 'Open' });
  await book(colleague.agent, { roomId, ...day('11:00', '12:00'), title: 'Closed', private: true });
  await book(colleague.agent, { roomId: 'fuji', ...morning, title: 'Abroad' });
  const owner = await chain.system.addUser({ role: 'desk', hotelId: 'berlin' }, { role: 'member', hotelId: 'tokyo' });
  const terms = { kind: 'person', subjectId: colleague.id } as const;

  expect(await titlesIn(await makeFeed(owner.agent, terms))).toEqual(['Open']);
  expect(await titlesIn(await makeFeed(owner.agent, { ...terms, sight: 'own' }))).toEqual(['Open', 'Closed']);
  expect(await titlesIn(await makeFeed(colleague.agent, terms))).toEqual(['Abroad', 'Open', 'Closed']);
});

test("a room's feed reaches 90 days back, and shows the hall that takes it", async () => {
  const [left, right] = [await chain.room(), await chain.room()];
  const hall = await chain.room({ sections: [left, right] });
  const at = (days: number) => dayIn(days)('09:00', '10:00');
  await book(chain.admin, { roomId: left, title: 'Forgotten', ...at(-200) });
  await book(chain.admin, { roomId: left, title: 'Long', start: at(-150).start, end: at(-80).end });
  await book(chain.admin, { roomId: right, title: 'Next door', ...at(3) });
  await book(chain.admin, { roomId: hall, title: 'Gala', ...at(900) });

  expect(await titlesIn(await makeFeed(chain.admin, ofRoom(left)))).toEqual(['Long', 'Gala']);
  expect(await titlesIn(await makeFeed(chain.admin, ofRoom(hall)))).toEqual(['Long', 'Next door', 'Gala']);
});

test('only its own secret opens a feed, which outlasts a restart, and not its revocation', async () => {
  const { agent } = users.ann;
  const [feed, other] = [await makeFeed(agent, ofRoom('birch')), await makeFeed(agent, ofRoom('birch'))];
  const revoke = () => agent.delete(`/feeds/${feed.id}`).set('Idempotency-Key', 'once').expect(200);

  for (const path of [other.path.replace(other.id, feed.id), feed.path.replace(/.\/calendar/, 'é/calendar')])
    expect(await problemOf(site().root.get(encodeURI(path)))).toBe('404 feed-not-found');
  expect((await revoke()).body).toEqual((await revoke()).body);
  await chain.system.caughtUp();
  await chain.otherSite.service.stop();
  await chain.otherSite.service.start();

  expect(await problemOf(chain.otherSite.root.get(feed.path))).toBe('404 feed-not-found');
  expect(await readFeed(chain.otherSite, other)).toContain('X-WR-CALNAME:');
  expect(await listed(agent, '/feeds')).toEqual([other.id]);
});

test("admins see and revoke their hotels' feeds, without the addresses, and the audit tells of it", async () => {
  const [admin, abroad] = [await chain.user('admin'), await chain.user('admin', 'tokyo')];
  const feed = await makeFeed(users.bob.agent, { kind: 'person', subjectId: 'me' });
  const others = { owner: 'others' };

  const { text } = await admin.agent.get('/feeds').query(others).expect(200);
  expect(text).toContain(`"${feed.id}"`);
  expect(text).not.toContain('calendar.ics');
  expect(await listed(abroad.agent, '/feeds', others)).not.toContain(feed.id);
  await abroad.agent.delete(`/feeds/${feed.id}`).expect(404);
  await admin.agent.delete(`/feeds/${feed.id}`).expect(200);

  await site().root.get(feed.path).expect(404);
  const entries = await site().list<AuditEntry>('/audit');
  const told = entries.filter(({ subjects }) => subjects.some(({ id }) => id === feed.id));
  expect(told.map(({ action, actor }) => `${action} ${actor?.id}`).toSorted()).toEqual([
    `CreateFeed ${users.bob.id}`,
    `RevokeFeed ${admin.id}`,
  ]);
});

test('a feed dies with its role', async () => {
  const { id, agent, roles } = await chain.user('member');
  const feed = await makeFeed(agent, { kind: 'hotel', subjectId: 'berlin' });

  await chain.admin
    .patch(`/users/${id}`)
    .send({ roles: [{ role: 'member', hotelId: 'tokyo' }] })
    .expect(200);
  await chain.admin.patch(`/users/${id}`).send({ roles }).expect(200);

  expect(await problemOf(site().root.get(feed.path))).toBe('404 feed-not-found');
});
