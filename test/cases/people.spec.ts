import { expect, test } from 'vitest';
import { askFor, book, problemOf, read } from '../api/hotel-chain.js';
import { on, playOnBothLogs, until, when, YEAR } from './case-hotel.js';

playOnBothLogs((stage) => {
  const secrets = () => new RegExp(`Heron|severance|${stage.members.A.username}\\b|"${stage.members.A.id}"`);

  test('a rename keeps the exceptions', async () => {
    const { alder: roomId, birch } = await stage.hotel();
    const { A, B } = stage.agents;
    const { id } = await book(A, {
      roomId,
      ...on('06-02', '10:00', '11:00'),
      rrule: `FREQ=WEEKLY;BYDAY=MO;${until('06-30')}`,
    });
    for (const number of [2, 3]) await A.delete(`/bookings/${id}-${number}`).expect(200);
    const theirs = await book(B, { roomId, ...on('06-09', '10:00', '11:00') });
    await A.patch(`/bookings/${id}-4`)
      .send({ roomId: birch, ...on('06-23', '14:00', '15:00') })
      .expect(200);

    await A.patch(`/bookings/${id}`).send({ title: 'Renamed' }).expect(200);

    expect((await stage.bookings({ seriesId: id })).map((each) => [when(each), each.roomId, each.title])).toEqual([
      ['06-02 10:00–11:00', roomId, 'Renamed'],
      ['06-23 14:00–15:00', birch, 'Renamed'],
      ['06-30 10:00–11:00', roomId, 'Renamed'],
    ]);
    expect(await read(B, theirs.id)).toEqual(theirs);
    await book(B, { roomId, ...on('06-16', '10:00', '11:00') });
  });

  test('a move counts once against a limit', async () => {
    const { alder: roomId } = await stage.hotel({ policy: { bookingsPerDay: 1 } });
    const { A } = stage.agents;
    const first = await book(A, { roomId, ...on('07-15', '15:00', '16:00') });
    const second = await book(A, { roomId, ...on('07-16', '10:00', '11:00') });
    const move = (id: string, period: object) => A.patch(`/bookings/${id}`).send(period);

    await move(first.id, on('07-15', '16:00', '17:00')).expect(200);

    expect(await problemOf(move(second.id, on('07-15', '09:00', '10:00')))).toBe('422 daily-limit');
    expect((await stage.bookings({ roomId })).map(when)).toEqual(['07-15 16:00–17:00', '07-16 10:00–11:00']);
  });

  test('a clash message gives nothing away', async () => {
    const { alder: roomId } = await stage.hotel();
    const { A, B } = stage.agents;
    await book(A, { roomId, ...on('04-08', '10:00', '12:00'), title: 'Project Heron', private: true });
    const { id } = await book(B, { roomId, ...on('04-08', '15:00', '16:00') });
    const wanted = on('04-08', '11:00', '13:00');

    const replies = [
      await askFor(B, { roomId, ...wanted }),
      await B.patch(`/bookings/${id}`).send(wanted),
      await askFor(B, { roomId, ...on('04-01', '11:00', '13:00'), rrule: 'FREQ=WEEKLY;COUNT=3' }),
    ];

    for (const reply of replies) {
      expect(await problemOf(reply)).toBe('409 room-taken');
      expect(reply.text).not.toMatch(secrets());
    }
  });

  test('private on every surface', async () => {
    const { hotelId, alder: roomId } = await stage.hotel();
    const { A, B } = stage.agents;
    using stream = await stage.system.sites[1].stream({ hotelId }, { token: stage.members.B.token });
    const details = { title: 'Project Heron', note: 'severance terms' };

    const { id } = await book(A, { roomId, ...on('04-09', '10:00', '12:00'), ...details, private: true });

    await expect.poll(() => stream.bookingIds).toEqual([id]);
    const seen: unknown[] = [
      stream.events,
      await read(B, id),
      (await B.get(`/bookings/${id}/history`).expect(200)).body,
    ];
    for (const [from, to] of [
      ['04-09', '04-10'],
      ['04-07', '04-14'],
      ['04-01', '05-01'],
    ]) {
      const items = await stage.bookings({ hotelId, from: `${YEAR}-${from}`, to: `${YEAR}-${to}` }, B);
      expect(items).toMatchObject([{ id, status: 'confirmed', title: null, bookedBy: null }]);
      seen.push(items);
    }
    expect(JSON.stringify(seen)).not.toMatch(secrets());
    for (const q of ['Heron', 'severance']) {
      expect((await B.get('/bookings').query({ q })).body).toEqual({ items: [], next: null });
      expect(await stage.bookings({ hotelId, q }, A)).toMatchObject([details]);
    }
  });

  test.each(['one after the other', 'at the same moment'])('two requests, one slot, approved %s', async (how) => {
    const { hotelId, alder: roomId } = await stage.hotel({ policy: { approval: true } });
    const { system, agents } = stage;
    const managers = [
      await system.addUser({ role: 'manager', hotelId }),
      await system.addUser({ role: 'manager', hotelId }),
    ];
    using stream = await system.sites[0].stream({ hotelId });
    const requests = [
      await book(agents.A, { roomId, ...on('07-07', '10:00', '12:00') }),
      await book(agents.B, { roomId, ...on('07-07', '11:00', '13:00') }),
    ];
    const approve = (n: number) => system.sites[n]!.as(managers[n]!.token).post(`/bookings/${requests[n]?.id}/approve`);

    const replies =
      how === 'at the same moment' ? await Promise.all([0, 1].map(approve)) : [await approve(0), await approve(1)];

    const [won, lost] = replies.toSorted((a, b) => a.status - b.status);
    expect(await problemOf(lost!)).toBe('409 room-taken');
    expect(await stage.bookings({ roomId })).toMatchObject([{ id: won?.body.id, status: 'confirmed' }]);
    await expect
      .poll(() => stream.events.map(({ type }) => type))
      .toEqual(['booking.requested', 'booking.requested', 'booking.confirmed']);
  });
});
