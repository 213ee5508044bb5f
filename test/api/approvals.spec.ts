import type { Alternative, Contest } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import type { Agent } from '../system/site-handle.js';
import {
  book,
  dayIn,
  historyOf,
  idsOf,
  listed,
  onBothLogs,
  onTheClock,
  pagesOf,
  problemOf,
  read,
  take,
  useStaff,
} from './hotel-chain.js';

const day = dayIn(10);
const slot = day('09:00', '11:00');
const policy = { approval: true };

onBothLogs((chain) => {
  const users = useStaff(chain);
  const queueOf = async (roomId: string) =>
    pagesOf<Contest>(await chain.elsewhere(users.manager), '/approvals', { hotelId: 'berlin', roomId, limit: 1 });

  test('the queue puts together the requests that compete, with their buffers, in the order of asking', async () => {
    const roomId = await chain.room({ policy, layouts: { banquet: { capacity: 8, setupMinutes: 180 } } });
    const ask = (fields: object) => book(users.ann.agent, { roomId, ...fields });
    const apart = await ask(day('16:00', '17:00'));
    const dinner = await ask({ ...day('11:30', '13:00'), layout: 'banquet' });
    const early = await ask(slot);
    expect(await listed(chain.admin, '/availability', slot)).toContain(roomId);

    const queue = await queueOf(roomId);

    expect(queue.map((contest) => [onTheClock(contest), idsOf(contest.requests)])).toEqual([
      [day('09:00', '13:00'), [dinner.id, early.id]],
      [day('16:00', '17:00'), [apart.id]],
    ]);
    expect(queue[1]?.requests).toEqual([{ ...apart, askedAt: (await historyOf(chain.admin, apart.id))[0]?.at }]);
  });

  test('approving one leaves its rivals to be declined, or approved onto the waitlist', async () => {
    const roomId = await chain.room({ policy });
    const { ann, bob, cem, manager } = users;
    const [won, declined, waits] = idsOf(
      await Promise.all([ann, bob, cem].map(({ agent }) => book(agent, { roomId, ...slot }))),
    );

    await take(manager.agent, won!, 'approve');

    const obstacle = { code: 'room-taken', clash: { bookingId: won } };
    expect(await queueOf(roomId)).toMatchObject([{ requests: [{ obstacle }, { obstacle }] }]);
    await take(manager.agent, declined!, 'decline', { reason: 'Ann asked first' });
    expect((await take(manager.agent, waits!, 'approve', { waitlist: true })).status).toBe('waiting');
    expect(await queueOf(roomId)).toEqual([]);
    expect((await historyOf(await chain.elsewhere(bob), declined!))[1]).toMatchObject({
      type: 'booking.declined',
      reason: 'Ann asked first',
    });
    await take(ann.agent, won!, 'cancel');
    expect((await take(cem.agent, waits!, 'confirm')).status).toBe('confirmed');
  });

  test('of two managers who approve and decline at once, one has their way', async () => {
    const { id } = await book(users.ann.agent, { roomId: await chain.room({ policy }), ...slot });

    const replies = await Promise.all([
      users.manager.agent.post(`/bookings/${id}/approve`),
      chain.otherSite.admin.post(`/bookings/${id}/decline`),
    ]);

    const [first, second] = replies.toSorted((a, b) => a.status - b.status);
    expect(await problemOf(second!)).toBe('409 wrong-status');
    expect(await read(chain.admin, id)).toEqual(first?.body);
  });

  test('a step with a reason is safe to repeat under its key, and the key fits no other reason', async () => {
    const { id } = await book(users.ann.agent, { roomId: await chain.room({ policy }), ...slot });
    const decline = (agent: Agent, reason: string) =>
      agent.post(`/bookings/${id}/decline`).set('Idempotency-Key', id).send({ reason });
    const first = await decline(chain.admin, 'Full').expect(200);

    expect((await decline(chain.otherSite.admin, 'Full').expect(200)).body).toEqual(first.body);
    expect(await problemOf(decline(chain.otherSite.admin, 'Other'))).toBe('422 idempotency-key-reused');
  });

  test('a series is declined from one date on, and approved for the rest', async () => {
    const { id } = await book(users.ann.agent, {
      roomId: await chain.room({ policy }),
      ...slot,
      rrule: 'FREQ=DAILY;COUNT=3',
    });

    await take(users.manager.agent, `${id}-3`, 'decline', { scope: 'following' });
    await take(users.manager.agent, id, 'approve');

    const { series } = await read(await chain.elsewhere(), id);
    expect(series?.occurrences.map(({ status }) => status)).toEqual(['confirmed', 'confirmed', 'declined']);
  });

  const otherTimesOf = async (refusal: PromiseLike<{ body: { alternatives: Alternative[] } }>) =>
    (await refusal).body.alternatives.filter(({ kind }) => kind === 'other-time').map(onTheClock);
  const move = (agent: Agent, id: string, period: object) => agent.patch(`/bookings/${id}`).send(period);

  test('only a manager moves what was approved, so only a manager is offered other times', async () => {
    const roomId = await chain.room({ policy });
    const { ann, manager } = users;
    const { id } = await book(ann.agent, { roomId, ...slot });
    await take(manager.agent, id, 'approve');
    const taken = day('14:00', '16:00');
    expect((await book(manager.agent, { roomId, ...taken })).status).toBe('confirmed');

    expect(await problemOf(move(ann.agent, id, day('10:00', '12:00')))).toBe('422 needs-approval');
    expect(await otherTimesOf(move(ann.agent, id, taken))).toEqual([]);
    expect(await otherTimesOf(move(manager.agent, id, taken))).toHaveLength(2);
  });

  test('a request that a new closure has overtaken is offered times outside it', async () => {
    const roomId = await chain.room({ policy });
    const { agent } = users.manager;
    const { id } = await book(users.ann.agent, { roomId, ...slot });
    await agent
      .patch(`/rooms/${roomId}`)
      .send({ policy: { closures: [{ name: 'Works', ...day('08:00', '12:00') }] } })
      .expect(200);

    const times = await otherTimesOf(agent.post(`/bookings/${id}/approve`).expect(422));

    expect(times).toEqual([day('12:00', '14:00'), day('06:00', '08:00')]);
    await move(agent, id, times[0]!).expect(200);
    await take(agent, id, 'approve');
  });
});
