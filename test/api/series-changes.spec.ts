import type { Preview } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import {
  askFor,
  book,
  bookingsOf,
  dayIn,
  historyOf,
  idsOf,
  onBothLogs,
  onTheClock,
  pagesOf,
  problemOf,
  read,
  take,
  useStaff,
} from './hotel-chain.js';

const morning = (day: number) => dayIn(day)('09:00', '10:00');

onBothLogs((chain) => {
  const users = useStaff(chain);
  const fourDays = async (fields: object = {}) =>
    book(users.ann.agent, { roomId: await chain.room(), ...morning(10), rrule: 'FREQ=DAILY;COUNT=4', ...fields });
  const change = (id: string, changes: object) => users.ann.agent.patch(`/bookings/${id}`).send(changes);
  const occurrencesOf = async (seriesId: string) => bookingsOf(await chain.elsewhere(), { seriesId });

  test('a change is for this one, the following or all, and keeps the exceptions', async () => {
    const { id } = await fourDays();

    expect((await change(`${id}-4`, { title: 'Last' })).body).toMatchObject({ id: `${id}-4`, version: 2 });
    const following = await change(`${id}-3`, { ...dayIn(12)('11:00', '12:00'), scope: 'following' }).expect(200);
    await change(`${id}-2`, { title: 'Plan', scope: 'all' }).expect(200);

    expect([following.body.id, idsOf(following.body.series.occurrences)]).toEqual([id, [`${id}-3`, `${id}-4`]]);
    const stored = (await occurrencesOf(id)).map(({ start, title }) => `${start.slice(11, 16)} ${title}`);
    expect(stored).toEqual(['09:00 Plan', '09:00 Plan', '11:00 Plan', '11:00 Last']);
  });

  test('If-Match is the version of what the id names', async () => {
    const { id } = await fourDays();
    await change(`${id}-2`, { title: 'Own' }).expect(200);
    const rename = (named: string, tag: string) => change(named, { title: 'Plan', scope: 'all' }).set('If-Match', tag);

    expect(await problemOf(rename(`${id}-2`, '"1"'))).toBe('412 stale-version');
    expect((await rename(id, '"1"').expect(200)).get('etag')).toBe('"2"');
    expect(await problemOf(rename(id, '"1"'))).toBe('412 stale-version');
    expect((await (await chain.elsewhere()).get(`/bookings/${id}`)).get('etag')).toBe('"2"');
  });

  test('a new rule keeps, cancels and adds dates as its preview said, and each has its history', async () => {
    const { id } = await fourDays();
    const rrule = 'FREQ=DAILY;INTERVAL=2;COUNT=3';
    const preview: Preview = (await (await chain.elsewhere(users.ann)).post(`/bookings/${id}/preview`).send({ rrule }))
      .body;

    await change(id, { rrule }).expect(200);
    await change(`${id}-5`, { title: 'Added' }).expect(200);

    expect([idsOf(preview.dropped), preview.dates.map(onTheClock)]).toEqual([[`${id}-2`, `${id}-4`], [morning(14)]]);
    expect((await occurrencesOf(id)).map(onTheClock)).toEqual([10, 12, 14].map(morning));
    const there = await chain.elsewhere();
    expect(await historyOf(there, `${id}-2`)).toMatchObject([{ step: 'RoomBooked' }, { step: 'BookingCancelled' }]);
    expect(await pagesOf(there, `/bookings/${id}-5/history`, { limit: 1 })).toMatchObject([
      { step: 'RoomBooked', title: 'Review' },
      { step: 'BookingChanged', title: 'Added' },
    ]);
  });

  test('a weekly series moves to another day by itself, and a monthly one needs its rule', async () => {
    const weekly = await fourDays({ rrule: 'FREQ=WEEKLY;COUNT=2' });
    const monthly = await fourDays({ rrule: 'FREQ=MONTHLY;COUNT=2' });

    await change(weekly.id, morning(11)).expect(200);

    expect((await occurrencesOf(weekly.id)).map(onTheClock)).toEqual([11, 18].map(morning));
    expect(await problemOf(change(monthly.id, morning(11)))).toBe('422 rule-needed');
    expect(await problemOf(change(`${weekly.id}-1`, { rrule: 'FREQ=DAILY' }))).toBe('422 not-a-series');
  });

  test('restoring brings back what was cancelled together, if it is free', async () => {
    const { id, roomId } = await fourDays();
    const { agent } = users.ann;
    await agent.delete(`/bookings/${id}-1`).expect(200);
    await agent.delete(`/bookings/${id}`).expect(200);
    expect((await agent.delete(`/bookings/${id}`).expect(200)).body.status).toBe('cancelled');
    await book(users.bob.agent, { roomId, ...morning(12) });

    expect(await problemOf(agent.post(`/bookings/${id}/restore`))).toBe('409 room-taken');
    expect((await take(agent, id, 'restore', { skipBlocked: true })).series?.skipped?.count).toBe(1);

    expect(idsOf(await occurrencesOf(id))).toEqual([`${id}-2`, `${id}-4`]);
    expect(await take(agent, `${id}-1`, 'restore')).toMatchObject({ status: 'confirmed', version: 3 });
  });

  test('a scope that cannot be meant, or is in the wrong place, is refused and not passed over', async () => {
    const { id } = await fourDays();
    const { agent } = users.ann;

    expect(await problemOf(agent.delete(`/bookings/${id}?scope=this`))).toBe('422 names-a-series');
    expect(await problemOf(change(id, { title: 'Plan', scope: 'following' }))).toBe('422 names-a-series');
    expect(await problemOf(agent.post(`/bookings/${id}/check-in`))).toBe('422 names-a-series');
    for (const misplaced of [
      () => change(`${id}-2?scope=all`, { title: 'Plan' }),
      () => agent.post(`/bookings/${id}-2/cancel?scope=all`),
      () => agent.delete(`/bookings/${id}-2`).send({ scope: 'all' }),
      () => agent.post(`/bookings/${id}-2/check-in`).send({ scope: 'all' }),
    ]) {
      expect(await problemOf(misplaced())).toBe('400 invalid-request');
    }
    expect((await occurrencesOf(id)).map(({ version }) => version)).toEqual([1, 1, 1, 1]);
  });

  test('one occurrence that was handed to a member gives them no say over the others', async () => {
    const { id } = await fourDays();
    for (const number of [1, 4]) {
      await users.desk.agent.patch(`/bookings/${id}-${number}`).send({ bookedFor: users.bob.id }).expect(200);
    }
    const { agent } = users.bob;

    expect(await problemOf(agent.delete(`/bookings/${id}`))).toBe('403 forbidden');
    expect(await problemOf(agent.post(`/bookings/${id}-4/cancel`).send({ scope: 'all' }))).toBe('403 forbidden');
    expect(await problemOf(agent.patch(`/bookings/${id}-1`).send({ private: true, scope: 'following' }))).toBe(
      '403 forbidden',
    );

    await agent.delete(`/bookings/${id}-4?scope=following`).expect(200);
    expect(await read(agent, `${id}-2`)).toMatchObject({ status: 'confirmed', version: 1 });
  });

  test.each([
    ['a free slot', morning(20)],
    ['a clash', morning(11)],
    ['a place on the waitlist', { ...morning(11), waitlist: true }],
    ['too many people', { ...morning(20), attendees: 11 }],
    ['a series with a clash', { ...morning(9), rrule: 'FREQ=DAILY;COUNT=3' }],
    ['a series that skips', { ...morning(9), rrule: 'FREQ=WEEKLY', skipBlocked: true }],
  ])('the preview of %s is what the booking is then told', async (_, fields) => {
    const wish = { roomId: (await fourDays()).roomId, ...fields };
    const preview: Preview = (await (await chain.elsewhere(users.bob)).post('/bookings/preview').send(wish)).body;

    const { ok, body } = await askFor(users.bob.agent, wish);

    expect(preview.problem).toEqual(ok ? null : body);
    expect(preview.horizon).toEqual(body.series?.horizon ?? null);
    expect(preview.blocked.dates).toEqual(body.dates ?? body.series?.skipped?.dates ?? []);
    const had = ok ? body : (await askFor(users.bob.agent, { ...wish, skipBlocked: true })).body;
    expect(had.series?.occurrences ?? (had.id ? [had] : [])).toMatchObject(preview.dates);
  });
});
