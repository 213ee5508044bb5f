import { expect, test } from 'vitest';
import { askFor, book, problemOf } from '../api/hotel-chain.js';
import { inUtc, on, playOnBothLogs, until, when, YEAR } from './case-hotel.js';

const TAKEN = '409 room-taken';
const buffers = { setupMinutes: 60, teardownMinutes: 30 };

playOnBothLogs((stage) => {
  test('twenty at once', async () => {
    const { alder: roomId } = await stage.hotel();
    const { system } = stage;
    const bookers = [];
    while (bookers.length < 20) bookers.push(await system.addUser({ role: 'member' }));

    const replies = await Promise.all(
      bookers.map(({ token }, n) =>
        askFor(system.sites[n % 2]!.as(token), { roomId, ...on('05-06', '10:00', '11:00') }),
      ),
    );

    const winner = replies.findIndex(({ status }) => status === 201);
    expect(await Promise.all(replies.toSpliced(winner, 1).map(problemOf))).toEqual(Array(19).fill(TAKEN));
    expect(await stage.bookings({ roomId, status: 'all' })).toMatchObject([{ bookedBy: { id: bookers[winner]?.id } }]);
  });

  test('touching is not overlapping', async () => {
    const { alder: roomId } = await stage.hotel();
    const { A, B } = stage.agents;
    await book(A, { roomId, ...on('05-07', '09:00', '13:00') });

    expect(await problemOf(askFor(B, { roomId, ...on('05-07', '12:45', '13:15') }))).toBe(TAKEN);
    await book(B, { roomId, ...on('05-07', '13:00', '15:00') });
    await book(B, { roomId, ...on('05-07', '08:00', '09:00') });

    const ends = (await stage.bookings({ roomId })).map(({ end }) => end.slice(11));
    expect(ends).toEqual(['09:00:00+02:00', '13:00:00+02:00', '15:00:00+02:00']);
  });

  test('a series that runs into itself', async () => {
    const { alder: roomId } = await stage.hotel();
    const series = {
      roomId,
      start: `${YEAR}-05-19T09:00`,
      end: `${YEAR}-05-20T12:00`,
      rrule: `FREQ=DAILY;${until('05-22')}`,
    };

    for (const skipBlocked of [false, true]) {
      expect(await problemOf(askFor(stage.agents.A, { ...series, skipBlocked }))).toBe('422 series-overlaps-itself');
    }

    expect(await stage.bookings({ roomId, status: 'all' })).toEqual([]);
  });

  test('buffers add up on both sides', async () => {
    const { alder: roomId } = await stage.hotel(buffers);
    const { A, B } = stage.agents;
    await book(A, { roomId, ...on('05-13', '10:00', '12:00') });
    const ask = (from: string, to: string) => askFor(B, { roomId, ...on('05-13', from, to) });

    expect(await problemOf(ask('13:15', '14:15'))).toBe(TAKEN);
    expect(await problemOf(ask('07:45', '08:45'))).toBe(TAKEN);
    await ask('13:30', '14:30').expect(201);
    await ask('07:30', '08:30').expect(201);
  });

  test('a move ignores its old slot, and is all or nothing', async () => {
    const { alder: roomId } = await stage.hotel(buffers);
    const { A, B } = stage.agents;
    const { id } = await book(A, { roomId, ...on('05-14', '10:00', '12:00') });
    await book(B, { roomId, ...on('05-14', '15:00', '16:00') });

    await A.patch(`/bookings/${id}`)
      .send(on('05-14', '11:00', '13:00'))
      .expect(200);
    expect(await problemOf(A.patch(`/bookings/${id}`).send(on('05-14', '12:00', '14:00')))).toBe(TAKEN);

    expect((await stage.bookings({ roomId, bookedBy: 'me' }, A)).map(when)).toEqual(['05-14 11:00–13:00']);
  });

  test('a series keeps its wall-clock time', async () => {
    const { alder: roomId } = await stage.hotel({}, 'America/New_York');

    await book(stage.agents.A, {
      roomId,
      ...on('10-21', '09:00', '10:00'),
      rrule: `FREQ=WEEKLY;BYDAY=TU;${until('11-11')}`,
    });

    const booked = await stage.bookings({ roomId });
    expect(booked.map((each) => when(each).slice(6))).toEqual(Array(4).fill('09:00–10:00'));
    expect(booked.map(({ start }) => inUtc(start))).toEqual([
      '10-21 13:00Z',
      '10-28 13:00Z',
      '11-04 14:00Z',
      '11-11 14:00Z',
    ]);
  });

  test('the hour that does not exist', async () => {
    const { alder: roomId } = await stage.hotel();
    const { A } = stage.agents;

    expect(await problemOf(askFor(A, { roomId, ...on('03-30', '02:30', '04:00') }))).toBe('422 time-does-not-exist');
    const { start, end } = await book(A, { roomId, ...on('03-30', '01:00', '04:00') });

    expect([start, end].map(inUtc)).toEqual(['03-30 00:00Z', '03-30 02:00Z']);
  });

  test('which day a booking belongs to', async () => {
    const { hotelId, alder, birch, cedar } = await stage.hotel();
    const { A } = stage.agents;
    await book(A, { roomId: alder, start: `${YEAR}-06-13T22:00`, end: `${YEAR}-06-14T02:00` });
    await book(A, { roomId: birch, start: `${YEAR}-06-13T20:00`, end: `${YEAR}-06-14T00:00` });
    await book(A, { roomId: cedar, ...on('06-14', '00:00', '01:00') });
    const roomsOn = async (from: string, to: string) =>
      (await stage.bookings({ hotelId, from: `${YEAR}-${from}`, to: `${YEAR}-${to}` })).map(({ roomId }) => roomId);

    expect(await roomsOn('06-13', '06-14')).toEqual([birch, alder]);
    expect(await roomsOn('06-14', '06-15')).toEqual([alder, cedar]);
  });
});
