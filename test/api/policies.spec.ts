import { DEFAULT_POLICY, WEEKDAYS, type Alternative, type Conflict, type NewRoom } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import {
  askFor,
  book,
  dayIn,
  historyOf,
  idsOf,
  listed,
  onBothLogs,
  onTheClock,
  pagesOf,
  problemOf,
  take,
  useStaff,
} from './hotel-chain.js';

const day = dayIn(10);
const slot = day('09:00', '11:00');
const works = { name: 'Works', ...day('08:00', '12:00') };
const afternoons = [{ days: [...WEEKDAYS], from: '13:00', to: '18:00' }];

onBothLogs((chain) => {
  const users = useStaff(chain);
  const set = (path: string, changes: object) => chain.admin.patch(path).send(changes).expect(200);

  test("a room's policy lies over its hotel's, and a patch touches only the fields that it names", async () => {
    await chain.system.addHotel('rome', [{ id: 'forum', policy: { noticeMinutes: 'none', closures: [works] } }]);
    const holiday = { name: 'Holiday', start: '2031-12-24', end: '2031-12-27', yearly: true };
    const inForce = async () => (await (await chain.elsewhere()).get('/rooms/forum/policy')).body;
    await set('/hotels/rome', { policy: { noticeMinutes: 60, horizonDays: 30, closures: [holiday] } });
    await set('/hotels/rome', { policy: { horizonDays: null, approval: true } });

    expect(await inForce()).toEqual({ ...DEFAULT_POLICY, approval: true, closures: [holiday, works] });
    await set('/rooms/forum', { policy: { noticeMinutes: null, ignoresHotelClosures: true } });
    expect(await inForce()).toMatchObject({ noticeMinutes: 60, closures: [works] });
  });

  test.each<[string, Partial<NewRoom>, RegExp]>([
    ['outside-opening-hours', { policy: { openingHours: afternoons } }, /the room is open 13:00–18:00\.$/],
    ['closed', { policy: { closures: [works] } }, /closed from \S+ 08:00 to \S+ 12:00: Works\.$/],
    ['too-short', { policy: { shortestMinutes: 180 } }, /at least 3 hours\.$/],
    ['longer-than-allowed', { policy: { longestMinutes: 90 } }, /at most 90 minutes\.$/],
    ['too-little-notice', { policy: { noticeMinutes: 14 * 1440 } }, /notice of 14 days, so the start must be after/],
    ['too-far-ahead', { policy: { horizonDays: 5 } }, /must start before \S+ 00:00\.$/],
    ['not-allowed-to-book', { policy: { bookableBy: 'desk' } }, /^Only staff may book/],
    ['too-many-people', { capacity: 4 }, /seats 4 at most\.$/],
  ])('%s says what would pass, and search agrees', async (code, settings, words) => {
    const roomId = await chain.room(settings);
    const there = await chain.elsewhere(users.ann);

    const refusal = await askFor(there, { roomId, ...slot, attendees: 6 });

    expect([await problemOf(refusal), refusal.body.overridable]).toEqual([`422 ${code}`, true]);
    expect(refusal.body.detail).toMatch(words);
    expect(await listed(there, '/availability', { ...slot, capacity: 6 })).not.toContain(roomId);
    expect(await listed(there, '/availability', { ...slot, ignorePolicy: true })).toContain(roomId);
    const alternatives: Alternative[] = refusal.body.alternatives;
    expect(alternatives.some(({ kind }) => kind === 'other-time')).toBe(!/allowed-to|people/.test(code));
    for (const { roomId: offered, start, end } of alternatives) {
      await take(there, (await book(there, { roomId: offered, start, end, attendees: 6 })).id, 'cancel');
    }
  });

  test('a named booker may book whatever their standing', async () => {
    const roomId = await chain.room({ policy: { bookableBy: 'manager', namedBookers: [users.ann.id] } });

    expect(await problemOf(askFor(users.desk.agent, { roomId, ...slot }))).toBe('422 not-allowed-to-book');
    await book(users.ann.agent, { roomId, ...slot });
  });

  test('a manager overrides rules but no clash, and the history keeps why', async () => {
    const roomId = await chain.room({ policy: { closures: [works], longestMinutes: 60, cancellationMinutes: 43_200 } });
    const { agent } = users.manager;
    const wish = { roomId, ...slot, overrideReason: 'The builders agreed' };
    expect(await problemOf(askFor(agent, { roomId, ...slot }))).toBe('422 longer-than-allowed');

    const { id, overrode } = await book(agent, wish);

    expect(overrode).toEqual(['longer-than-allowed', 'closed']);
    expect(await problemOf(askFor(agent, wish))).toBe('409 room-taken');
    expect(await listed(agent, '/conflicts', { hotelId: 'berlin', roomId })).toEqual([]);
    expect(await problemOf(agent.delete(`/bookings/${id}`))).toBe('422 too-late-to-cancel');
    await take(agent, id, 'cancel', { overrideReason: 'Illness' });
    expect(await historyOf(await chain.elsewhere(), id)).toMatchObject([
      { overrode, reason: 'The builders agreed', actor: { id: users.manager.id } },
      { overrode: ['too-late-to-cancel'], reason: 'Illness' },
    ]);
  });

  test.each([
    ['closed', { policy: { closures: [works] } }],
    ['outside-opening-hours', { policy: { openingHours: afternoons } }],
    ['too-many-people', { capacity: 5 }],
    ['room-taken', { teardownMinutes: 45 }],
  ])('a change lists the bookings that would be told %s, until they are dealt with', async (code, changes) => {
    const roomId = await chain.room();
    const periods = [day('09:00', '10:00'), day('10:30', '11:00')];
    const ids = idsOf(await Promise.all(periods.map((each) => book(chain.admin, { roomId, ...each, attendees: 6 }))));
    await book(chain.admin, { roomId, ...day('14:00', '15:00') });
    const conflicts = async () =>
      pagesOf<Conflict>(await chain.elsewhere(), '/conflicts', { hotelId: 'berlin', roomId, limit: 1 });
    const preview = (await chain.admin.post(`/rooms/${roomId}/preview`).send(changes).expect(200)).body;
    expect(await conflicts()).toEqual([]);

    const { touched } = (await chain.otherSite.admin.patch(`/rooms/${roomId}`).send(changes).expect(200)).body;

    const expected = ids.map((id) => ({ id, status: 'confirmed', obstacle: { code } }));
    for (const answer of [preview, touched]) expect(answer).toMatchObject({ count: 2, items: expected });
    await chain.system.caughtUp();
    expect(await conflicts()).toEqual(touched.items);
    for (const id of ids) await take(chain.admin, id, 'cancel');
    expect(await conflicts()).toEqual([]);
  });

  test("a hotel's closure touches the rooms that do not ignore it, and is among their closed times", async () => {
    await chain.system.addHotel(
      'oslo',
      ['fjord', { id: 'fell', policy: { ignoresHotelClosures: true } }],
      'Europe/Oslo',
    );
    const { id } = await book(chain.admin, { roomId: 'fjord', ...slot });
    await book(chain.admin, { roomId: 'fell', ...slot });
    const changes = { policy: { closures: [works] } };

    const preview = await chain.admin.post('/hotels/oslo/preview').send(changes).expect(200);
    const { body } = await set('/hotels/oslo', changes);
    await set('/rooms/fell', { policy: { openingHours: afternoons } });

    expect([idsOf(preview.body.items), body.touched]).toEqual([[id], preview.body]);
    const query = { roomIds: 'fjord,fell', from: `${day.date}T10:00`, to: day.whole.to };
    const closed = await pagesOf<Alternative & { name?: string }>(
      await chain.elsewhere(),
      '/availability/closed',
      query,
    );
    expect(closed.map((each) => [each.roomId, each.name, onTheClock(each)])).toEqual([
      ['fjord', 'Works', day('10:00', '12:00')],
      ['fell', undefined, day('10:00', '13:00')],
      ['fell', undefined, { start: `${day.date}T18:00`, end: `${dayIn(11).date}T00:00` }],
    ]);
    expect(await problemOf(chain.admin.get('/availability/closed').query({ ...query, to: dayIn(200).date }))).toBe(
      '400 invalid-request',
    );
  });
});
