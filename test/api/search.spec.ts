import type { BookingView, Customer, Page } from '@roomlog/contracts';
import { beforeAll, describe, expect, test } from 'vitest';
import type { Agent } from '../system/site-handle.js';
import { book, freshDay, idsOf, listed, problemOf, useHotelChain } from './hotel-chain.js';

const chain = useHotelChain();
const search = (q: string, query: object = {}, agent = chain.admin) => listed(agent, '/bookings', { q, ...query });
const record = async (fields: object, agent = chain.admin) =>
  (await book(agent, { ...freshDay()('09:00', '10:00'), ...fields })).id;
const customers = async (query: object, agent: Agent = chain.admin) =>
  ((await agent.get('/customers').query(query).expect(200)).body as Page<Customer>).items;

describe('a search', () => {
  test.each([
    ['Réunion d’été', ['reunion', 'ÉTÉ', 'ete reu']],
    ['Straßenfest Łódź', ['STRASSENFEST', 'lodz']],
    ['Συνέδριος', ['ΣΥΝΕΔΡΙΟΣ', 'συνεδ']],
    ['Совещание', ['совещ']],
    ['年度预算会议2031', ['预', '预算', '会议 2031']],
    ['新製品のプレゼンテーション', ['製品', 'ゼン', 'ﾌﾟﾚ']],
    ['การประชุมใหญ่', ['ชุ', 'ประชุม']],
    ['김민수', ['민수']],
    ['اِجْتِمَاع', ['اجتماع']],
    ['वार्षिक बैठक', ['बैठक']],
  ])('finds "%s"', async (title, texts) => {
    const id = await record({ title });

    for (const text of texts) expect(await search(text), text).toEqual([id]);
  });

  test('needs every word, and characters in their order', async () => {
    const id = await record({ title: 'Kestrel 東京', customer: { name: 'Ada Okonkwo', idNumber: 'Passport' } });

    expect(await search('okon kestrel')).toEqual([id]);
    for (const text of ['kestrel osprey', '京東', 'passport']) expect(await search(text), text).toEqual([]);
  });

  test('finds a phone however it is written', async () => {
    const abroad = await record({ customer: { name: 'Ben', phone: '+49 (0)30 5550-1782' } });
    const local = await record({ customer: { name: 'Cy', phone: '020/7946 0958' } });

    for (const text of ['+493055501782', '0049 30 555 017 82', '030 55501782', '1782', '١٧٨٢', 'ben 17 82'])
      expect(await search(text), text).toEqual([abroad]);
    for (const text of ['+44 20 7946 0958', '02079460958', '0958']) expect(await search(text), text).toEqual([local]);
  });

  test('finds a confirmation number, at every site', async () => {
    const id = await record({});
    await chain.system.caughtUp();

    expect(await search(id.toLowerCase(), {}, chain.otherSite.admin)).toEqual([id]);
  });

  test('takes query syntax as text', async () => {
    const id = await record({ title: 'Wren NOT "near" (title:x)' });

    for (const text of ['wren NOT', '"wren', 'NEAR(wren', 'title:wren*', '-wren ^not', "wren'; --\0"])
      expect(await search(text), text).toEqual([id]);
    for (const text of ['*', '""', 'wren OR review', '§public']) expect(await search(text), text).toEqual([]);
    expect(await search(Array.from({ length: 66 }, (_, n) => `z${n % 10}`).join(' '))).toEqual([]);
  });

  test('follows changes and cancellations at once', async () => {
    const id = await record({ title: 'Plover' });
    expect(await search('plover')).toEqual([id]);

    await chain.admin.patch(`/bookings/${id}`).send({ title: 'Dunlin' }).expect(200);
    expect([await search('plover'), await search('dunlin')]).toEqual([[], [id]]);

    await chain.admin.delete(`/bookings/${id}`).expect(200);
    expect([await search('dunlin'), await search('dunlin', { status: 'cancelled' })]).toEqual([[], [id]]);
  });

  test('filters and pages as the plain list does', async () => {
    await record({ title: 'Avocet', start: '2020-01-01', end: '2020-05-10T08:00' });
    for (const hour of [12, 10, 11])
      for (const roomId of ['fuji', 'cedar', 'alder', 'birch'])
        await record({ title: 'Avocet', roomId, start: `2020-05-10T${hour}:00Z`, end: `2020-05-10T${hour}:30Z` });
    const day = { from: '2020-05-10', to: '2020-05-11' };

    for (const filter of [{}, { order: 'desc' }, { hotelId: 'tokyo' }, { roomIds: 'alder,fuji' }, { bookedBy: 'me' }]) {
      const found: string[] = [];
      for (let cursor: string | null | undefined; cursor !== null;) {
        const query: object = { q: 'avocet', ...day, ...filter, limit: 2, cursor };
        const page: Page<BookingView> = (await chain.admin.get('/bookings').query(query).expect(200)).body;
        found.push(...idsOf(page.items));
        cursor = page.next;
      }
      expect(found).toEqual(await listed(chain.admin, '/bookings', { ...day, ...filter }));
    }
    expect(await listed(chain.admin, '/bookings', { ...day, roomIds: 'alder,fuji' })).toHaveLength(7);
  });
});

describe('privacy', () => {
  const customer = { name: 'Zora Severance', phone: '555 0199 4417' };
  let [owner, member, desk, stranger] = [] as unknown as [Agent, Agent, Agent, Agent];
  let [hidden, open] = ['', ''];
  beforeAll(async () => {
    [owner, member] = [(await chain.user('member')).agent, (await chain.user('member')).agent];
    [desk, stranger] = [(await chain.user('desk')).agent, (await chain.user('desk', 'tokyo')).agent];
    hidden = await record({ title: 'Project Heron', private: true, customer }, owner);
    open = await record({ title: 'Project Egret', customer }, owner);
  });

  test('nobody gets a hit through what they may not see', async () => {
    for (const text of ['heron', 'severance', '4417', 'egret zora', `${hidden} project`])
      expect(await search(text, {}, member), text).toEqual([]);
    expect([await search('project', {}, member), await search(hidden, {}, member)]).toEqual([[open], [hidden]]);
    for (const text of ['project', hidden]) expect(await search(text, {}, stranger)).toEqual([]);
    for (const agent of [owner, desk]) expect(await search('project zora', {}, agent)).toEqual([hidden, open]);
  });

  test('customers are completed only for those who may see them', async () => {
    const seen = await Promise.all([owner, desk, member, stranger].map((agent) => customers({ q: 'zor' }, agent)));

    expect(seen).toEqual([[customer], [customer], [], []]);
    expect(await problemOf(stranger.get('/customers?q=zor&hotelId=berlin'))).toBe('403 forbidden');
    expect(await problemOf(stranger.get('/bookings?roomIds=fuji,alder'))).toBe('403 forbidden');
  });

  test('a booking that is made private is no longer found', async () => {
    await owner.patch(`/bookings/${open}`).send({ private: true }).expect(200);

    expect(await search('egret', {}, member)).toEqual([]);
  });
});

test('customers are distinct, latest first, and not crowded out by a regular', async () => {
  for (let n = 1; n <= 7; n++) await record({ customer: { name: `Quill ${n}`, phone: `700 10${n}` } });
  await Promise.all(Array.from({ length: 55 }, () => record({ customer: { name: 'QUILLON', phone: '700200' } })));
  const latest = { name: 'Quillon', phone: '700-200', idNumber: 'X1' };
  await record({ customer: latest });

  const found = await customers({ q: 'qui' });

  expect(found).toMatchObject([latest, ...[7, 6, 5, 4, 3].map((n) => ({ name: `Quill ${n}` }))]);
  expect(await customers({ q: '0 200' })).toEqual([latest]);
  expect([await customers({ q: 'qui', hotelId: 'tokyo' }), await customers({ q: '' })]).toEqual([[], []]);
});
