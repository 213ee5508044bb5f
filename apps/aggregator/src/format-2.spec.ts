import { nextTimer } from '@roomlog/domain';
import { expect, test } from 'vitest';
import { folded, frozen, kindsIn } from './testing/frozen.js';

const may = (day: number, hour: number, minute = 0) => Date.UTC(2031, 4, day, hour, minute);

test('the history still links, and folds to the same state', async () => {
  const state = await folded('format-2');
  const room = state.rooms.get('alder');

  expect(state.number).toBe(frozen('events', 'format-2').length);
  expect(room?.rules.policy).toMatchObject({ openingHours: 'always', shortestMinutes: 30, checkInMinutes: 15 });
  expect(room?.rules.arranged('banquet')).toEqual({ capacity: 40, setup: 3_600_000, teardown: 1_800_000 });
  expect(room?.diary.calendar.endingAfter(0)).toMatchObject([
    { start: may(1, 16), end: may(1, 16, 20), checkedInAt: may(1, 16, 20), layout: 'banquet', bookedFor: 'bo' },
    { start: may(2, 8), end: may(2, 8, 15), status: 'no-show' },
    { id: 'A000055-1', start: may(2, 12), end: may(2, 13) },
    { id: 'A000055-2', start: may(4, 12), end: may(4, 14), own: ['title', 'note', 'attendees', 'time'] },
    { id: 'A000055-3', start: may(5, 14), end: may(5, 15) },
    { start: may(20, 8), end: may(20, 9), status: 'held' },
  ]);
  expect(['A000031', 'A000032', 'A000033', 'A000055-5'].map((id) => state.bookings.get(id)?.status)).toEqual([
    'cancelled',
    'expired',
    'declined',
    'cancelled',
  ]);
  expect(state.series.get('A000055')).toMatchObject({ version: 3, skipped: [may(3, 14)], horizon: may(8, 0) });
  expect(nextTimer(state)).toEqual({ due: may(14, 22), roomId: 'alder' });
  expect([room?.diary.waitlist.size, room?.diary.drafts.size]).toEqual([0, 0]);
});

test('the samples hold every kind that format 2 added', () => {
  expect(kindsIn('format-2')).toEqual({ requests: 18, messages: 3, outcomes: 3, refusals: 24, events: 26 });
});
