import { emptyPartition, evolve } from '@roomlog/domain';
import { expect, test } from 'vitest';
import { decisions, folded, frozen, kindsIn } from './testing/frozen.js';

test('the history still links, and folds to the same state', async () => {
  const state = await folded('format-1');

  expect(state.number).toBe(frozen('events', 'format-1').length);
  expect(state.pending.size).toBe(0);
  expect([...state.directory.rooms.values()]).toMatchObject([{ capacity: 12, retired: false }, { retired: true }]);
  expect([...state.directory.users.values()]).toMatchObject([{ retired: false }, { retired: true }]);
  expect([...state.bookings.all().values()]).toMatchObject([{ version: 2, private: false }, { status: 'cancelled' }]);
  expect(state.rooms.get('alder')?.diary.calendar.endingAfter(0)).toMatchObject([
    { start: Date.UTC(2031, 4, 1, 10), end: Date.UTC(2031, 4, 1, 13) },
  ]);
});

test("a room's amenities and photos still fold to the same state", () => {
  const state = emptyPartition(0);

  for (const stored of decisions('format-1-photos')) evolve(state, stored);

  expect(state.directory.rooms.get('alder')).toMatchObject({
    amenities: ['Screen', 'Daylight'],
    photos: [2, 3, 4, 5, 6, 7, 8].map((number) => ({ id: `photo-${number}` })),
  });
});

test('the samples hold every kind that format 1 began with', () => {
  expect(kindsIn('format-1')).toEqual({ requests: 18, messages: 3, outcomes: 4, refusals: 20, events: 20 });
});
