import { bookingView, type BookingView } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import {
  askFor,
  book,
  bookingsOf,
  dayIn,
  idsOf,
  listed,
  onBothLogs,
  onTheClock,
  pagesOf,
  problemOf,
  read,
  useStaff,
} from './hotel-chain.js';

const morning = (day: number) => dayIn(day)('09:00', '10:00');
const daily = (count: number) => ({ ...morning(10), rrule: `FREQ=DAILY;COUNT=${count}` });
const numbered = (id: string, ...numbers: number[]) => numbers.map((number) => `${id}-${number}`);

onBothLogs((chain) => {
  const users = useStaff(chain);

  test('a series answers under its own id, and each occurrence is a booking, at any site at once', async () => {
    const roomId = await chain.room();

    const series = await book(chain.admin, { roomId, ...morning(10), rrule: 'rrule:freq=daily;count=3', note: 'Tea' });

    const { id } = bookingView.parse(series);
    const second = await read(chain.otherSite.admin, `${id.toLowerCase()}-2`);
    expect(second).toMatchObject({ id: `${id}-2`, seriesId: id, title: 'Review', note: 'Tea', version: 1 });
    expect(second.series).toBeUndefined();
    expect(series.series).toMatchObject({ rrule: 'FREQ=DAILY;COUNT=3', horizon: null });
    expect(series.series?.occurrences.map(onTheClock)).toEqual([10, 11, 12].map(morning));
    expect(await read(chain.otherSite.admin, id)).toEqual(series);
    expect(await problemOf(chain.admin.get(`/bookings/${id}-4`))).toBe('404 booking-not-found');
  });

  test('is refused whole, with its dates and a room that has them all, or skips those dates', async () => {
    const roomId = await chain.room();
    const other = await book(chain.admin, { roomId, ...morning(11) });
    const wish = { roomId, ...daily(3) };

    const refusal = await askFor(users.ann.agent, wish);

    expect(await problemOf(refusal)).toBe('409 room-taken');
    expect(refusal.body).toMatchObject({ count: 1, dates: [{ start: other.start, clash: { bookingId: other.id } }] });
    expect(refusal.body.detail).toBe(
      `Nothing was changed, because of ${dayIn(11).date} 09:00. Another booking has this room for part of that time. ` +
        'Any other dates can go ahead if those in the way are skipped.',
    );
    await book(users.ann.agent, { ...wish, roomId: refusal.body.alternatives[0].roomId });
    const { series } = await book(users.ann.agent, { ...wish, skipBlocked: true });
    expect(series?.skipped).toEqual({ count: 1, dates: refusal.body.dates });
    expect(series?.occurrences.map(onTheClock)).toEqual([10, 12].map(morning));
    expect((await askFor(users.bob.agent, { ...wish, skipBlocked: true })).body.detail).toMatch(
      /^Nothing was changed, because of 3 dates, the first of them \S+ 09:00\. Another booking/,
    );
  });

  test("without an end, stops at the room's horizon and says so", async () => {
    const roomId = await chain.room({ policy: { horizonDays: 20 } });

    const { series } = await book(users.ann.agent, { roomId, ...morning(10), rrule: 'FREQ=WEEKLY' });

    expect(series?.occurrences.map(onTheClock)).toEqual([10, 17].map(morning));
    // The hotel's today can be a day ahead of UTC's.
    expect(series?.horizon?.slice(0, 16)).toBeOneOf([21, 22].map((day) => `${dayIn(day).date}T00:00`));
  });

  test('a retry and the status URL give the first answer, at any site', async () => {
    const wish = { roomId: await chain.room(), ...daily(3), note: 'Tea' };
    const first = await askFor(chain.admin, wish).set('Idempotency-Key', 'series').expect(201);
    const move = { ...dayIn(11)('11:00', '12:00'), scope: 'all', note: null };
    const moveAt = (site: 0 | 1) =>
      chain.system.sites[site].admin.patch(`/bookings/${first.body.id}-1`).set('Idempotency-Key', 'move').send(move);
    const moved = await moveAt(0).expect(200);
    const { admin } = chain.otherSite;

    expect((await askFor(admin, wish).set('Idempotency-Key', 'series').expect(201)).body).toEqual(first.body);
    expect((await moveAt(1).expect(200)).body).toEqual(moved.body);
    expect(await problemOf(askFor(admin, { ...wish, ...daily(4) }).set('Idempotency-Key', 'series'))).toBe(
      '422 idempotency-key-reused',
    );
    const decision = (await chain.system.decisions()).find(
      ({ command }) => command?.remember && command.request.type === 'BookRoom',
    );
    expect((await admin.get(`/requests/${decision?.command?.id}`).expect(201)).body).toEqual(first.body);
  });

  test('is listed by its id in pages, and found by its number or by that of an occurrence', async () => {
    const roomId = await chain.room();
    const { id } = await book(chain.admin, { roomId, ...daily(12) });
    await book(chain.admin, { roomId, ...daily(2), ...dayIn(10)('14:00', '15:00') });
    await chain.admin.delete(`/bookings/${id}-2`).expect(200);
    const there = await chain.elsewhere();
    const live = numbered(id, 1, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12);
    const paged = async (query: object) => idsOf(await pagesOf(there, '/bookings', { limit: 5, ...query }));

    expect(await paged({ seriesId: id })).toEqual(live);
    expect(await paged({ seriesId: id, order: 'desc' })).toEqual(live.toReversed());
    expect(await paged({ seriesId: id, status: 'cancelled' })).toEqual([`${id}-2`]);
    expect(await paged({ seriesId: id, ...dayIn(12).whole })).toEqual([`${id}-3`]);
    expect(await paged({ seriesId: id, q: 'review' })).toEqual(live);
    expect(await paged({ q: id })).toEqual(live);
    for (const q of [`${id}-1`, `${id.toLowerCase()}-1`, `${id.slice(1)}-1`])
      expect(await paged({ q, roomId })).toEqual([`${id}-1`]);
  });

  test('of 1,000 occurrences is booked, moved, cancelled and restored, each in one decision', async () => {
    const roomId = await chain.room();
    const { id, series } = await book(users.ann.agent, { roomId, ...daily(1000) });
    const url = `/bookings/${id}`;
    const written = async (write: PromiseLike<{ body: BookingView }>) => (await write).body.series?.occurrences.length;

    expect(series?.occurrences).toHaveLength(1000);
    expect((await askFor(users.bob.agent, { roomId, ...daily(1000) }).expect(409)).body.count).toBe(1000);
    expect(await written(users.ann.agent.patch(url).send(dayIn(10)('11:00', '12:00')))).toBe(1000);
    expect(await written(users.ann.agent.delete(url))).toBe(1000);
    expect(await written(users.ann.agent.post(`${url}/restore`))).toBe(1000);

    const all = await bookingsOf(await chain.elsewhere(), { roomId, limit: 1000 });
    expect(all.map(({ start, version }) => `${start.slice(11, 16)} ${version}`)).toEqual(Array(1000).fill('11:00 4'));
  });

  test("a stream resumes at another site in the middle of a series' events", async () => {
    const roomId = await chain.room();
    using live = await chain.system.sites[0].stream({ roomId });
    const { id } = await book(chain.admin, { roomId, ...daily(5) });
    await expect.poll(() => live.bookingIds).toEqual(await listed(chain.admin, '/bookings', { roomId }));

    using resumed = await chain.otherSite.stream({ roomId }, { lastEventId: live.events[1]?.id });
    await chain.admin.delete(`/bookings/${id}-4?scope=following`).expect(200);

    await expect.poll(() => resumed.bookingIds).toEqual(numbered(id, 3, 4, 5, 4, 5));
    await expect
      .poll(() => live.events.slice(2).map(({ data }) => data))
      .toEqual(resumed.events.map(({ data }) => data));
  });
});
