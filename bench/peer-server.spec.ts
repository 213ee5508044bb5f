import { bookingView, problem } from '@roomlog/contracts';
import supertest from 'supertest';
import { expect, test } from 'vitest';
import { buildPeer, peerServer } from './peer-server.js';
import { findPostgres, INSTALL_POSTGRES, Postgres } from './postgres.js';
import { scratchFolder } from './scratch-folder.js';

const between = (start: string, end: string) => ({
  roomId: 'room-0007',
  start: `2040-05-06T${start}:00+08:00`,
  end: `2040-05-06T${end}:00+08:00`,
  title: 'Board meeting',
  customer: { name: 'Alex Tan' },
});

test('the peer books, refuses an overlap, writes history and notifies', async ({ skip }) => {
  if (!findPostgres() && process.env.CI !== 'true') {
    console.warn(`Skipping the benchmark's peer. ${INSTALL_POSTGRES}`);
    skip(INSTALL_POSTGRES);
  }
  await using folder = await scratchFolder();
  const postgres = await Postgres.create(folder.path);
  await buildPeer();
  const withPeer = peerServer(postgres, { durable: true, poolSize: 2 });

  await withPeer(async ({ url, token }) => {
    const book = (body: object, as = token) =>
      supertest(url).post('/api/v1/bookings').auth(as, { type: 'bearer' }).send(body);
    const listener = await postgres.connect();
    await using _ = { [Symbol.asyncDispose]: () => listener.end() };
    const notified: string[] = [];
    listener.on('notification', ({ payload = '' }) => notified.push(...payload.split(',')));
    await listener.query('LISTEN bookings');

    const morning = bookingView.parse((await book(between('09:00', '12:00')).expect(201)).body);
    const refusal = problem.parse((await book(between('11:00', '13:00')).expect(409)).body);
    const noon = bookingView.parse((await book(between('12:00', '13:00')).expect(201)).body);
    await book(between('14:00', '15:00'), 'wrong').expect(401);
    await book({ ...between('14:00', '15:00'), title: '' }).expect(400);

    expect(refusal).toMatchObject({ code: 'room-taken', clash: { bookingId: morning.id } });
    expect(await postgres.query('SELECT booking_id, actor FROM booking_history ORDER BY 1')).toEqual([
      { booking_id: morning.id, actor: 'admin' },
      { booking_id: noon.id, actor: 'admin' },
    ]);
    await expect.poll(() => notified).toEqual([morning.id, noon.id]);

    const weekly = { ...between('15:00', '16:00'), rrule: 'FREQ=WEEKLY;COUNT=3' };
    expect(bookingView.parse((await book(weekly).expect(201)).body).series?.occurrences).toHaveLength(3);
    await book({ ...weekly, start: '2040-04-29T15:00:00+08:00', end: '2040-04-29T16:00:00+08:00' }).expect(409);
    expect(await postgres.query('SELECT count(*)::int FROM bookings')).toEqual([{ count: 5 }]);
  });
});
