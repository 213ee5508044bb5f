import { faultView } from '@roomlog/contracts';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import type { Agent } from '../../system/site-handle.js';
import { askFor, book, dayIn, listed, problemOf, read, useStaff, type Chain } from '../hotel-chain.js';
import { inboxOf } from '../watching.js';

const report = async (agent: Agent, fields: object) =>
  faultView.parse(
    (
      await agent
        .post('/faults')
        .send({ description: 'It flickers', ...fields })
        .expect(201)
    ).body,
  );
const newsOf = async (agent: Agent, id: string) =>
  (await inboxOf(agent)).flatMap(({ fault, news }) => (fault?.id === id ? news : []));

export function faults(chain: Chain) {
  const users = useStaff(chain);

  test('a fault is open, assigned and fixed, and each hears of their part', async () => {
    const { ann, bob, cem, desk } = users;
    const roomId = await chain.room({ amenities: ['Projector'] });
    const { id, item } = await report(ann.agent, { roomId, item: 'projector' });
    const picture = await sharp({ create: { width: 8, height: 8, channels: 3, background: 'red' } })
      .png()
      .toBuffer();
    await ann.agent.put(`/faults/${id}/photo`).type('png').send(picture).expect(200);

    await desk.agent.post(`/faults/${id}/assign`).send({ to: bob.id }).expect(200);

    const { body: seenByBookers } = await (await chain.elsewhere(cem)).get('/faults').query({ roomId }).expect(200);
    expect(seenByBookers.items).toMatchObject([{ id, item, status: 'assigned', description: 'It flickers' }]);
    expect(Object.keys(seenByBookers.items[0])).not.toContain('reportedBy');
    await bob.agent.get(`/faults/${id}/photo`).expect(200).expect('content-type', 'image/webp');
    const fixed = await bob.agent.post(`/faults/${id}/fix`).send({ remedy: 'New lamp' }).expect(200);
    expect([item, fixed.body.remedy]).toEqual(['Projector', 'New lamp']);
    expect(await listed(cem.agent, '/faults', { roomId })).toEqual([]);
    expect(await problemOf(bob.agent.post(`/faults/${id}/fix`))).toBe('409 wrong-fault-status');
    await expect
      .poll(async () => [await newsOf(ann.agent, id), await newsOf(bob.agent, id)])
      .toEqual([['fixed'], ['assigned']]);
    expect((await ann.agent.post(`/faults/${id}/reopen`).expect(200)).body.status).toBe('assigned');
  });

  test('a photo that is replaced is erased', async () => {
    const { id } = await report(users.ann.agent, { roomId: 'alder' });
    const upload = async (background: string): Promise<string> => {
      const picture = await sharp({ create: { width: 8, height: 8, channels: 3, background } })
        .png()
        .toBuffer();
      return (await users.ann.agent.put(`/faults/${id}/photo`).type('png').send(picture).expect(200)).body.photo;
    };

    const [first] = [await upload('red'), await upload('blue')];

    await expect
      .poll(async () => JSON.stringify(await chain.system.decisions()), { timeout: 30_000 })
      .toMatch(new RegExp(`"ValuesErased","values":\\[[^\\]]*"${first}"`));
    await users.ann.agent.get(`/faults/${id}/photo`).expect(200);
  });

  test("what is broken goes by the hotel's own words", async () => {
    const roomId = await chain.room({ amenities: ['Screen'] });

    const { body } = await users.ann.agent
      .post('/faults')
      .send({ roomId, item: "Mei Tan's chair", description: 'Wobbles' })
      .expect(400);

    expect(body.detail).toBe('item: must be one of Screen. Name anything else in the description');
  });

  test('a severe fault is told to the manager, who closes the room, relocates its meeting and opens it again', async () => {
    const { ann, manager } = users;
    const day = dayIn(2);
    const other = { name: 'Paint', ...dayIn(9)('08:00', '09:00') };
    const [roomId, spare] = [
      await chain.room({ capacity: 77, policy: { closures: [other] } }),
      await chain.room({ capacity: 77 }),
    ];
    const meeting = await book(ann.agent, { roomId, ...day('09:00', '10:00'), attendees: 70 });
    const { id } = await report(ann.agent, { roomId, severe: true });
    await expect.poll(() => newsOf(manager.agent, id)).toEqual(['severe']);

    const { body } = await manager.agent
      .put(`/faults/${id}/closure`)
      .send({ until: `${day.date}T18:00` })
      .expect(200);
    const { body: plan } = await manager.agent
      .post('/relocations/preview')
      .send({ roomId, start: new Date(), end: body.closedUntil })
      .expect(200);
    const moves = plan.moves.map(({ booking, toRoomId }) => ({
      bookingId: booking.id,
      version: booking.version,
      toRoomId,
    }));
    await manager.agent.post('/relocations').send({ roomId, reason: 'Out of order', moves }).expect(200);

    expect((await read(ann.agent, meeting.id)).roomId).toBe(spare);
    expect(await problemOf(askFor(ann.agent, { roomId, ...day('11:00', '12:00') }))).toBe('422 closed');
    await manager.agent.delete(`/faults/${id}/closure`).expect(200);
    await book(ann.agent, { roomId, ...day('11:00', '12:00') });
    expect((await manager.agent.get(`/rooms/${roomId}`)).body.policy.closures).toEqual([other]);
  });
}
