import { ERASURE_MARKER } from '@roomlog/contracts';
import { nextTimer, unansweredMessages, type PartitionState } from '@roomlog/domain';
import { expect, test } from 'vitest';
import { decisions, folded, frozen, kindsIn } from './testing/frozen.js';

const may = (day: number, hour: number, minute = 0) => Date.UTC(2031, 4, day, hour, minute);

test('the history still links, and folds to the same state', async () => {
  const state = await folded('format-2');
  const room = state.rooms.get('alder');

  expect(state.number).toBe(frozen('events', 'format-2').length);
  expect(room?.rules.policy).toMatchObject({ openingHours: 'always', shortestMinutes: 30, checkInMinutes: 15 });
  expect(room?.rules.arranged('banquet')).toEqual({ capacity: 40, setup: 3_600_000, teardown: 1_800_000 });
  expect(
    room?.diary.calendar.endingAfter(0).map((entry) => ({ ...state.bookings.get(entry.id), ...entry })),
  ).toMatchObject([
    { start: may(1, 16), end: may(1, 16, 20), checkedInAt: may(1, 16, 20), layout: 'banquet', bookedFor: 'bo' },
    { start: may(2, 8), end: may(2, 8, 15), status: 'no-show' },
    { id: 'A000056-1', start: may(2, 12), end: may(2, 13) },
    { start: may(3, 8), overrode: ['closed'], despite: ['Painting'] },
    { id: 'A000056-2', start: may(4, 12), end: may(4, 14), own: ['title', 'note', 'attendees', 'time'] },
    { id: 'A000056-3', start: may(5, 14), end: may(5, 15) },
    { start: may(20, 8), end: may(20, 9), status: 'held' },
  ]);
  expect(['A000032', 'A000033', 'A000034', 'A000056-5'].map((id) => state.bookings.get(id)?.status)).toEqual([
    'cancelled',
    'expired',
    'declined',
    'cancelled',
  ]);
  expect(state.series.get('A000056')).toMatchObject({ version: 3, skipped: [may(3, 14)], horizon: may(8, 0) });
  expect(state.timers.next).toMatchObject({ due: may(14, 22), roomId: 'alder' });
  expect([room?.diary.waitlist.size, room?.diary.drafts.size]).toEqual([0, 0]);
});

test('what two partitions committed together folds to the same state, with one request still under way', async () => {
  const [first, second] = [await folded('format-2'), await folded('format-2/partition-1', 1)];
  const idsIn = ({ rooms }: PartitionState, roomId: string) =>
    rooms
      .get(roomId)
      ?.diary.calendar.endingAfter(0)
      .map(({ id }) => id);

  expect(idsIn(first, 'hall')).toEqual(['B000022']);
  expect(idsIn(first, 'cedar')).toEqual(['B000022', 'A000123-1']);
  expect(idsIn(second, 'birch')).toEqual(['B000012', 'A000115', 'B000022']);
  expect(idsIn(second, 'dell')).toEqual(['A000104', 'B000026', 'A000123-2', 'A000123-3']);
  expect(second.bookings.get('A000115')).toMatchObject({ roomId: 'birch', home: 'cedar', version: 3 });
  expect(first.gatherings.get('A000123')).toMatchObject({ roomId: 'cedar', version: 3, parts: 3 });
  expect(unansweredMessages(first)).toMatchObject([{ to: 1, body: { type: 'Reserve', question: { key: 'birch' } } }]);
  expect([nextTimer(first), nextTimer(second)]).toEqual([
    { due: may(2, 8, 16) + 30_000, roomId: 'hall' },
    { due: 0, roomId: 'birch' },
  ]);
});

test('the samples hold every kind that format 2 added', () => {
  const moves = ['format-2', 'format-2/partition-1'].flatMap(decisions).flatMap((each) => each.moves ?? []);

  expect(kindsIn('format-2')).toEqual({ requests: 24, messages: 8, outcomes: 3, refusals: 34, events: 30 });
  expect(new Set(moves.map(({ type }) => type)).size).toBe(6);
});

test('subscriptions, and who sorts and delivers, fold to the same state', async () => {
  const { rota, subscriptions } = (await folded('format-2/mailroom')).mailroom;

  expect([...subscriptions.values()]).toMatchObject([
    { id: 'sub-11', channels: ['inbox', 'webhook'], home: 'lobby', secret: 2 },
  ]);
  expect(rota).toMatchObject({ post: { site: 'lobby', bookmark: { wake: may(2, 6) } }, mailers: ['annex'] });
});

test('erasures and a restore fold to the same state, with one marker still owed', async () => {
  const { owed, lastMarked, directory } = await folded('format-2/erasure');

  expect([[...owed], lastMarked, directory.log]).toEqual([['0-1-9'], '0-1-8', { id: 'second', keys: '0-1-7' }]);
  expect(ERASURE_MARKER).toBe('{"v":1,"erased":true}');
});

test('accounts, feeds, and bookings that came from outside fold to the same state', async () => {
  const { directory, bookings } = await folded('format-2/outside');

  expect(Array.from(directory.users.values(), ({ id, kind, retired }) => [id, kind, retired])).toEqual([
    ['user-10', undefined, false],
    ['user-13', 'company', true],
    ['key-15', 'key', false],
  ]);
  expect([...directory.feeds.keys()]).toEqual(['feed-16']);
  expect([...bookings.all().values()]).toMatchObject([
    { via: 'import', checkedInAt: may(2, 7, 5) },
    { via: 'guest', status: 'expired' },
    { via: 'calendar', status: 'confirmed' },
  ]);
});

test('floors, screens, desks and visits fold to the same state', async () => {
  const { directory, bookings, visits } = await folded('format-2/building');

  expect([...directory.floors.values()]).toMatchObject([
    { name: 'Ground floor', version: 4, shapes: [{ roomId: 'alder' }], plan: { id: 'print' } },
  ]);
  expect(Array.from(directory.screens.values(), ({ kind, pairedAt, revoked }) => [kind, !!pairedAt, revoked])).toEqual([
    ['door', true, false],
    ['kiosk', false, false],
    ['lobby', false, true],
  ]);
  expect(directory.users.get(directory.rooms.get('desk-4')?.assignedTo ?? '')?.sharesDesk).toBe(true);
  expect([...bookings.all().values()]).toMatchObject([{ roomId: 'desk-1', desk: true, private: true }]);
  expect([...visits.all().values()]).toMatchObject([
    { id: 'visit-1', status: 'left', arrivedAt: may(1, 6, 50) },
    { id: 'visit-2', status: 'cancelled', end: may(2, 16), version: 3 },
    { id: 'visit-3', status: 'arrived', start: may(1, 6, 45) },
  ]);
});

test('faults, catering and a booking at a door fold to the same state', async () => {
  const { faults, bookings } = await folded('format-2/building/partition-1', 1);
  const texts = new Map(
    frozen('vault', 'format-2/building/partition-1')
      .map((line) => JSON.parse(line))
      .map(({ key, value }) => [key, value.personal]),
  );
  const [fault] = faults.all().values();
  const [meeting, atTheDoor] = bookings.all().values();

  expect(fault).toMatchObject({ item: 'Projector', severe: true, status: 'open', version: 8 });
  expect(
    [fault?.values.description, fault?.values.photo, meeting?.values.catering].map((key) => texts.get(key)),
  ).toEqual([{ note: 'It flickers' }, undefined, { catering: 'Lunch for six' }]);
  expect(atTheDoor).toMatchObject({ via: 'sign', end: may(1, 7, 30) });
});

test("the samples hold every one of the building's requests", () => {
  const asked = ['format-2/building', 'format-2/building/partition-1']
    .flatMap(decisions)
    .map(({ command }) => command?.request.type);

  expect(new Set(asked.filter((type) => /Floor|Screen|Visit|Fault|Sheet/.test(type ?? ''))).size).toBe(20);
});
