import { expect, test } from 'vitest';
import { at } from '../system/times.js';
import {
  askFor,
  book,
  dayIn,
  historyOf,
  idsOf,
  listed,
  onBothLogs,
  problemOf,
  read,
  take,
  useStaff,
} from './hotel-chain.js';

const day = dayIn(10);
const slot = day('09:00', '11:00');
const details = { title: 'Project Heron', note: 'Severance terms', customer: { name: 'Mei Tan' } };

onBothLogs((chain) => {
  const users = useStaff(chain);

  test('staff book on behalf of a colleague, who then has the booking as their own', async () => {
    const { desk, ann, bob } = users;
    const roomId = await chain.room();
    const stranger = await chain.user('member', 'tokyo');
    const found = await listed(desk.agent, '/colleagues', { hotelId: 'berlin', q: ann.username });
    expect(found).toEqual([ann.id]);
    expect(await listed(desk.agent, '/colleagues', { hotelId: 'berlin', ids: `${bob.id},${stranger.id}` })).toEqual([
      bob.id,
    ]);
    expect(await problemOf(askFor(desk.agent, { roomId, ...slot, bookedFor: stranger.id }))).toBe('404 user-not-found');

    const booking = await book(desk.agent, { roomId, ...slot, ...details, private: true, bookedFor: ann.id });

    const url = `/bookings/${booking.id}`;
    const there = await chain.elsewhere(ann);
    expect(booking).toMatchObject({ bookedBy: { id: desk.id }, bookedFor: { id: ann.id, name: ann.name } });
    expect(await read(there, booking.id)).toEqual(booking);
    for (const query of [{ bookedBy: 'me' }, { bookedBy: 'me', q: 'severance' }]) {
      expect(await listed(there, '/bookings', { roomId, ...query })).toEqual([booking.id]);
    }
    expect(await listed(bob.agent, '/bookings', { roomId, bookedBy: ann.id })).toEqual([]);
    expect((await there.patch(url).send({ note: null }).expect(200)).body.note).toBeUndefined();
    expect(await problemOf(there.patch(url).send({ bookedFor: bob.id }))).toBe('403 forbidden');
    await desk.agent.patch(url).send({ bookedFor: null }).expect(200);
    expect(await problemOf(ann.agent.delete(url))).toBe('403 forbidden');
  });

  test.each([
    [
      true,
      /Heron|Severance|Mei Tan|Builders|Rival|Name of|"(paid|overrode|layout|attendees|holdUntil|offered|waitlistPlace)"/,
    ],
    [false, /Severance|Mei Tan|Builders|Rival|"(paid|overrode)"/],
  ])("a member learns nothing of others' terms, on any surface (private: %s)", async (isPrivate, secrets) => {
    const { manager, ann, bob } = users;
    const policy = { approval: true, longestMinutes: 120 };
    const roomId = await chain.room({ policy, layouts: { theatre: { capacity: 20 } } });
    const theirs = { roomId, ...details, private: isPrivate, layout: 'theatre', attendees: 12 };
    using live = await chain.otherSite.stream({ roomId }, { token: bob.token });
    const declined = await book(ann.agent, { ...theirs, ...slot });
    await take(manager.agent, declined.id, 'decline', { reason: 'Rival bid' });
    const terms = { paid: true, bookedFor: ann.id, overrideReason: 'Builders agreed', holdUntil: at(3, 0) };
    const series = await book(manager.agent, {
      ...theirs,
      ...day('09:00', '12:00'),
      ...terms,
      rrule: 'FREQ=DAILY;COUNT=2',
    });
    const offered = await book(manager.agent, { ...theirs, ...dayIn(11)('09:00', '10:00'), waitlist: true });
    await take(ann.agent, `${series.id}-2`, 'cancel');
    const there = await chain.elsewhere(bob);
    await expect.poll(() => live.events).toHaveLength(7);
    using resumed = await chain.otherSite.stream({ roomId }, { token: bob.token, lastEventId: live.events[0]?.id });
    await expect.poll(() => resumed.events).toHaveLength(6);
    const wish = { roomId, ...slot, rrule: 'FREQ=DAILY;COUNT=3' };

    const seen: unknown[] = [
      live.events,
      resumed.events,
      (await there.get('/bookings').query({ roomId, status: 'all' }).expect(200)).body,
      (await there.post('/bookings/preview').send(wish).expect(200)).body,
      (
        await there
          .get('/availability/slot')
          .query({ roomId, ...slot })
          .expect(200)
      ).body,
      (await askFor(there, wish).expect(409)).body,
    ];
    for (const id of [...idsOf([declined, series, offered]), `${series.id}-2`])
      seen.push(await read(there, id), await historyOf(there, id));

    expect(JSON.stringify(seen)).not.toMatch(secrets);
    expect(await listed(there, '/bookings', { q: 'severance', status: 'all' })).toEqual([]);
    expect(live.events.at(-1)?.data).toMatchObject({ step: 'SlotOffered', actor: null });
    expect(await historyOf(ann.agent, series.id)).toMatchObject([
      { ...details, paid: true, reason: 'Builders agreed' },
    ]);
    expect(JSON.stringify(await chain.system.decisions())).not.toMatch(/Heron|Severance|Mei Tan|Builders|Rival/);
  });
});
