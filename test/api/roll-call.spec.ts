import { rollCallView } from '@roomlog/contracts';
import { describe, expect, test } from 'vitest';
import { bothLogs } from '../system/deployments.js';
import { tracesIn } from '../system/raw-bytes.js';
import type { Agent } from '../system/site-handle.js';
import { between } from '../system/times.js';
import { queued, quickToNotice } from './cut-off-site.js';
import { book, take, useHotelChain } from './hotel-chain.js';

const rollAt = async (agent: Agent, hotelId: string) =>
  rollCallView.parse((await agent.get('/roll-call').query({ hotelId }).expect(200)).body);
const namesAt = async (agent: Agent, hotelId: string) =>
  (await rollAt(agent, hotelId)).visitors.map(({ visitor }) => visitor?.name);

describe.each(bothLogs)('$name', ({ options, skip }) => {
  describe.skipIf(skip)('the roll call', () => {
    const chain = useHotelChain({ ...options, settings: quickToNotice('site-2') });

    test('has what is running or nearly so, however long ago it began, and assigned desks', async () => {
      const { admin } = chain;
      const member = await chain.user('member');
      const long = await book(admin, { roomId: 'alder', ...between(-3 * 24 * 60, 60), title: 'Fair', private: true });
      await book(admin, { roomId: 'birch', ...between(-120, -30), title: 'Over' });
      await book(member.agent, { roomId: 'birch', ...between(10, 40), title: 'Soon', attendees: 4 });
      await book(admin, { roomId: 'birch', ...between(60, 90), title: 'Later' });
      await take(admin, (await book(admin, { roomId: 'cedar', ...between(-5, 60) })).id, 'cancel');
      await book(admin, { roomId: 'fuji', ...between(-5, 60), title: 'Elsewhere' });
      const desk = await chain.room({ desk: true, capacity: 1, assignedTo: member.id });

      expect(await rollAt(admin, 'berlin')).toMatchObject({
        meetings: [
          { id: long.id, title: 'Fair', checkedIn: false },
          { title: 'Soon', name: member.name, attendees: 4 },
        ],
        ownDesks: [{ id: desk, name: member.name }],
        visitors: [],
      });
    });

    test('counts who comes and goes while its site is cut off, and the log learns when they did', async () => {
      const lobby = chain.otherSite;
      const hotelId = 'tokyo';
      const visitors = [{ name: 'Ada Stays' }, { name: 'Bo Leaves' }, { name: 'Cy Comes' }];
      const listed = await chain.admin
        .post('/visits')
        .send({ hotelId, ...between(0, 120), visitors })
        .expect(201);
      const [ada, bo, cy] = listed.body.items.map(({ id }) => `/visits/${id}`);
      for (const visit of [ada, bo]) await chain.admin.post(`${visit}/sign-in`).expect(200);
      await chain.system.caughtUp();
      await lobby.cutOff();
      const walkIn = (name: string) =>
        lobby.admin
          .post('/visits/walk-in')
          .set('Idempotency-Key', name.slice(0, 2))
          .send({ hotelId, visitor: { name } });

      await queued(lobby.admin.post(`${bo}/sign-out`));
      await queued(lobby.admin.post(`${cy}/sign-in`));
      const di = await queued(walkIn('Di Walks'));
      expect(await queued(walkIn('Di Walks'))).toEqual(di);
      await queued(walkIn('Ed Passes'));
      await chain.admin.delete(cy).expect(200);
      await lobby.service.restart();
      const ed = (await rollAt(lobby.admin, hotelId)).visitors.at(-1)!;
      await queued(lobby.admin.post(`/visits/${ed.id}/sign-out`));

      const present = ['Ada Stays', 'Cy Comes', 'Di Walks'];
      expect(await namesAt(lobby.admin, hotelId)).toEqual(present);
      await lobby.reconnect();
      await expect.poll(async () => (await lobby.root.get('/health/ready')).body.queued).toBe(0);
      await chain.system.caughtUp();
      expect(await namesAt(chain.admin, hotelId)).toEqual(present);
      expect((await chain.admin.get(`/visits/${ed.id}`)).body).toMatchObject({
        status: 'left',
        arrivedAt: ed.arrivedAt,
      });
      await expect.poll(() => tracesIn(lobby.service.dataFolder, ['Ed Passes'], /^queue-/)).toEqual([]);
    });
  });
});
