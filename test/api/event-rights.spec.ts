import { expect, test } from 'vitest';
import { askForEvent, bookEvent, inEach, morning, useOwnHotels } from './across-rooms.js';
import { onBothLogs, problemOf, read, take } from './hotel-chain.js';

onBothLogs((chain) => {
  const stage = useOwnHotels(chain);

  test('a private event shows others only that its rooms are taken, and only at their own hotels', async () => {
    const { hotelId, alder } = await stage.hotel({ alder: {} });
    const { kiri } = await stage.hotel({ kiri: {} });
    const parts = inEach([kiri, alder]).map((part) => ({ ...part, title: 'Heron, in detail' }));
    const { id } = await bookEvent(stage.ann, parts, { title: 'Project Heron', customer: { name: 'Odile' } });
    const [bob, desk] = [await chain.elsewhere(stage.users.bob), await chain.user('desk', hotelId)];
    expect((await bob.get(`/events/${id}`)).body).toMatchObject({
      title: 'Project Heron',
      parts: [{ customer: null }, {}],
    });

    await stage.ann.patch(`/events/${id}`).send({ private: true }).expect(200);

    await chain.system.caughtUp();
    expect((await bob.get(`/events/${id}`)).body).toMatchObject({ title: null, parts: [{ title: null }, {}] });
    for (const path of [`/events/${id}`, `/bookings/${id}`, `/bookings/${id}/history`, '/bookings?q=heron'])
      expect((await bob.get(path).expect(200)).text).not.toMatch(/Heron|Odile/);
    await stage.ann.patch(`/bookings/${id}-2`).send({ private: false }).expect(200);
    await chain.system.caughtUp();
    expect((await bob.get(`/events/${id}`)).text).not.toMatch(/Project Heron/);
    const viewer = await chain.user('member', hotelId);
    expect((await viewer.agent.get(`/events/${id}`)).body).toMatchObject({
      title: null,
      parts: [{ title: 'Heron, in detail' }],
    });
    expect((await desk.agent.get(`/events/${id}`)).body).toMatchObject({
      title: 'Project Heron',
      parts: [{ roomId: alder }],
    });
    expect((await read(desk.agent, id)).roomId).toBe(alder);
    const { agent: stranger } = await chain.user('desk', 'tokyo');
    for (const path of [`/events/${id}`, `/bookings/${id}`])
      expect(await problemOf(stranger.get(path))).toBe('403 forbidden');
  });

  test('rights are needed at every hotel, and the least standing counts', async () => {
    const home = await stage.hotel({ asks: { policy: { approval: true } }, alder: {} });
    const away = await stage.hotel({ forStaff: { policy: { bookableBy: 'desk' } }, kiri: {} });
    const manages = { role: 'manager', hotelId: home.hotelId } as const;
    const { agent: local, id: localId } = await chain.system.addUser(manages);
    const { agent: both } = await chain.system.addUser(manages, { role: 'member', hotelId: away.hotelId });
    const parts = inEach([home.alder, away.kiri]);

    expect(await problemOf(askForEvent(local, parts))).toBe('403 forbidden');
    expect(await problemOf(local.post('/events/preview').send({ parts }))).toBe('403 forbidden');
    for (const terms of [{ overrideReason: 'VIP' }, { paid: true }, { bookedFor: stage.users.ann.id }])
      expect(await problemOf(askForEvent(both, parts, terms))).toBe('403 forbidden');
    expect(await problemOf(askForEvent(chain.admin, parts, { bookedFor: localId }))).toBe('404 user-not-found');
    expect(await problemOf(askForEvent(both, inEach([home.alder, away.forStaff])))).toBe('422 not-allowed-to-book');
    expect((await bookEvent(both, inEach([home.asks]))).status).toBe('confirmed');

    const { id } = await bookEvent(stage.ann, parts);
    for (const agent of [stage.bob, local, both]) {
      expect(await problemOf(agent.delete(`/events/${id}`))).toBe('403 forbidden');
      expect(await problemOf(agent.patch(`/events/${id}`).send({ title: 'Mine' }))).toBe('403 forbidden');
    }
    expect(await problemOf(stage.ann.patch(`/events/${id}`).send({ doNotMove: true }))).toBe('403 forbidden');
    await take(local, `${id}-1`, 'cancel');
    expect((await local.get(`/events/${id}`)).body.status).toBe('cancelled');
  });

  test('bad input is refused, with the part that it is in', async () => {
    const { alder } = await stage.hotel({ alder: {} });
    const { ann } = stage;
    const part = { roomId: alder, ...morning };
    const { id } = await bookEvent(ann, [part]);

    expect((await askForEvent(ann, [part, { ...part, end: 'noon' }]).expect(400)).body.errors).toMatchObject([
      { field: 'parts.1.end' },
    ]);
    for (const parts of [[], [{ ...part, rrule: 'FREQ=DAILY' }]])
      expect(await problemOf(askForEvent(ann, parts))).toBe('400 invalid-request');
    expect(await problemOf(askForEvent(ann, [{ ...part, roomId: 'nowhere' }]))).toBe('404 room-not-found');
    for (const changes of [{}, { roomId: alder }, { shiftMinutes: 0.5 }, { shiftMinutes: 1e9 }])
      expect(await problemOf(ann.patch(`/events/${id}`).send(changes))).toBe('400 invalid-request');
    expect(await problemOf(ann.patch(`/events/${id}`).send({ shiftMinutes: -30 * 1440 }))).toBe('422 in-the-past');
    for (const other of [`${id}-1`, 'A999999', 'nonsense'])
      expect(await problemOf(ann.get(`/events/${other}`))).toBe('404 event-not-found');
  });
});
