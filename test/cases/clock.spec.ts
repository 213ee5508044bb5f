import { expect, test } from 'vitest';
import { askFor, book, idsOf, problemOf, read, take } from '../api/hotel-chain.js';
import { on, playAgainstTheClock, until, when, YEAR } from './case-hotel.js';

playAgainstTheClock((stage) => {
  test('"now" is the hotel\'s now', async () => {
    const { alder, birch } = await stage.hotel({ policy: { cancellationMinutes: 120 } }, 'America/Chicago');
    const { id } = await book(stage.agents.A, { roomId: alder, ...on('02-18', '13:00', '15:00') });
    const twin = await book(stage.agents.A, { roomId: birch, ...on('02-18', '13:00', '15:00') });
    const stateAt = async (time: string) => {
      await stage.setClock(`02-18T${time}`);
      const isListed = async (bound: object) =>
        idsOf(await stage.bookings({ bookedBy: 'me', ...bound }, stage.agents.A)).includes(id);
      if (!(await isListed({ from: new Date() }))) return 'over';
      return (await isListed({ to: new Date() })) ? 'in progress' : 'upcoming';
    };

    await stage.setClock('02-18T16:45Z');
    await stage.agents.A.delete(`/bookings/${twin.id}`).expect(200);
    expect(await stateAt('17:00Z')).toBe('upcoming');
    await stage.setClock('02-18T17:15Z');
    expect(await problemOf(stage.agents.A.delete(`/bookings/${id}`))).toBe('422 too-late-to-cancel');
    expect([await stateAt('20:00Z'), await stateAt('21:00Z')]).toEqual(['in progress', 'over']);
  });

  test('the last day counts, whenever the series is made', async () => {
    const { alder, birch } = await stage.hotel();

    for (const [roomId, time] of [
      [alder, '10:00'],
      [birch, '18:00'],
    ]) {
      await stage.setClock(`05-02T${time}+02:00`);
      await book(stage.agents.A, { roomId, ...on('05-05', '12:00', '13:00'), rrule: `FREQ=DAILY;${until('05-09')}` });

      expect((await stage.bookings({ roomId })).map(when)).toEqual(
        [5, 6, 7, 8, 9].map((day) => `05-0${day} 12:00–13:00`),
      );
    }
  });

  test('the past stays as it was', async () => {
    const { alder: roomId } = await stage.hotel({ policy: { noticeMinutes: 12 * 60 } });
    const rrule = `FREQ=WEEKLY;BYDAY=WE;${until('09-24')}`;
    const { id } = await book(stage.agents.A, { roomId, ...on('09-03', '09:00', '10:00'), rrule });
    await stage.setClock('09-12T12:00+02:00');

    await stage.agents.A.patch(`/bookings/${id}`)
      .send(on('09-03', '11:00', '12:00'))
      .expect(200);

    expect((await stage.bookings({ roomId })).map(when)).toEqual([
      '09-03 09:00–10:00',
      '09-10 09:00–10:00',
      '09-17 11:00–12:00',
      '09-24 11:00–12:00',
    ]);
  });

  test('an expired hold cannot be confirmed', async () => {
    const { alder: roomId } = await stage.hotel({ policy: { offerMinutes: 30 } });
    await stage.setClock('07-01T09:00+02:00');
    const { A, B, C, D } = stage.agents;
    const slot = { roomId, ...on('07-08', '10:00', '12:00') };
    const ofA = await book(A, slot);
    const ofB = await book(B, { ...slot, waitlist: true });
    const ofC = await book(C, { ...slot, waitlist: true });

    await A.delete(`/bookings/${ofA.id}`).expect(200);
    expect(await stage.bookings({ roomId })).toMatchObject([
      { id: ofB.id, status: 'held', holdUntil: `${YEAR}-07-01T09:30:00+02:00` },
    ]);
    await stage.setClock('07-01T09:10+02:00');
    expect(await problemOf(askFor(D, slot))).toBe('409 room-taken');
    await stage.setClock('07-01T09:31+02:00');
    expect(await problemOf(B.post(`/bookings/${ofB.id}/confirm`))).toBe('409 hold-expired');

    expect(await stage.bookings({ roomId })).toMatchObject([{ id: ofC.id, status: 'held' }]);
  });

  test('no way round the booking horizon', async () => {
    const { hotelId, alder, birch } = await stage.hotel({ policy: { horizonDays: 14 } });
    await stage.setClock('08-04T09:00+02:00');
    const { A } = stage.agents;

    const series = await askFor(A, {
      roomId: alder,
      ...on('08-05', '10:00', '11:00'),
      rrule: `FREQ=WEEKLY;${until('08-26')}`,
    });
    const { id } = await book(A, { roomId: birch, ...on('08-06', '10:00', '11:00') });
    const move = await A.patch(`/bookings/${id}`).send(on('08-20', '10:00', '11:00'));

    expect([await problemOf(series), await problemOf(move)]).toEqual(Array(2).fill('422 too-far-ahead'));
    expect(series.body.dates.map(when)).toEqual(['08-19 10:00–11:00', '08-26 10:00–11:00']);
    expect((await stage.bookings({ hotelId })).map(when)).toEqual(['08-06 10:00–11:00']);
  });

  test('a no-show frees the room and stays on record', async () => {
    const { alder, birch } = await stage.hotel({ policy: { checkInMinutes: 15 } });
    const missed = await book(stage.agents.A, { roomId: alder, ...on('09-16', '10:00', '12:00') });
    const kept = await book(stage.agents.A, { roomId: birch, ...on('09-16', '10:00', '12:00') });
    await stage.setClock('09-16T10:05+02:00');
    const { A, B } = stage.agents;
    await take(A, kept.id, 'check-in');

    await stage.setClock('09-16T10:15+02:00');

    await expect.poll(async () => (await read(A, missed.id)).status).toBe('no-show');
    expect((await stage.bookings({ roomId: alder })).map(when)).toEqual(['09-16 10:00–10:15']);
    await stage.setClock('09-16T10:20+02:00');
    expect(await problemOf(A.post(`/bookings/${missed.id}/check-in`))).toBe('409 wrong-status');
    await book(B, { roomId: alder, ...on('09-16', '10:30', '12:00') });
    expect(when(await read(A, kept.id))).toBe('09-16 10:00–12:00');
  });
});
