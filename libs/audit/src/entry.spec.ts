import type { Booking, BookingStep, Decision, DecisionBody, Event, Request } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { entryOf, logLens, Past, threadsBehind, viewOf } from './index.js';

const accepted = (...events: Event[]) => ({ outcome: { status: 'accepted' as const, events } });
const asking = (request: Request, actor = 'ann') => ({
  command: { id: 'x', deadline: 0, actor, site: 'desk', request },
});

function step(type: BookingStep, changes: Partial<Booking> = {}): Event {
  const slot = { id: 'A000001', roomId: 'hall', hotelId: 'grand', start: 100, end: 200 };
  const rest = { version: 1, private: false, bookedBy: 'ann', values: { title: 'v', customer: 'v' } };
  return { type, booking: { ...slot, status: 'confirmed', ...rest, ...changes } };
}

/** Decision n is made at n seconds. */
function viewsOf(...bodies: (Partial<DecisionBody> & Pick<Decision, 'outcome'>)[]) {
  const entries = bodies.map((body, index) => {
    const link = { v: 2, n: index + 1, prev: '', hash: '' };
    return entryOf(0, { ...link, rules: 1, at: link.n * 1000, epoch: 1, offset: index, ...body });
  });
  const past = new Past(new Set(entries.flatMap(threadsBehind)));
  for (const entry of entries.toReversed()) past.learn(entry);
  const lens = logLens(() => 'grand');
  return entries.map((entry) => viewOf(past.storyOf(entry), lens));
}

const ofBooking = { roomId: 'hall', bookingId: 'A000001' };
const book = asking({ type: 'BookRoom', roomId: 'hall', start: 100, end: 200 });

function lost(start: number, end: number, winnersEnd: number) {
  const refusal = { reason: 'room-taken', winner: { bookingId: 'A000001', start: 100, end: winnersEnd } } as const;
  return {
    ...asking({ type: 'BookRoom', roomId: 'hall', start, end }),
    outcome: { status: 'refused', refusal } as const,
  };
}

test('what happens by itself is an entry, and what only keeps the log going is plumbing', () => {
  const views = viewsOf(
    { opensEpoch: 'restore', ...accepted({ type: 'LogRestored', logId: 'new', keys: 'v' }) },
    { opensEpoch: 'start', ...accepted() },
    { timerOf: 'hall', ...accepted(step('BookingExpired', { status: 'expired' })) },
    { timerOf: 'hall', ...accepted(step('DraftClosed', { status: 'abandoned' })) },
    { gapFrom: 1, outcome: { status: 'refused', refusal: { reason: 'late' } } },
    accepted({ type: 'MarkersWritten', values: ['v'] }),
    { ...book, outcome: { status: 'duplicate', of: 1 } },
  );

  expect(views.map(({ kind, action }) => `${kind} ${action}`)).toEqual([
    'log LogRestored',
    'plumbing Housekeeping',
    'bookings BookingExpired',
    'drafts DraftClosed',
    'log CommandsExpired',
    'plumbing MarkersWritten',
    'plumbing BookRoom',
  ]);
});

test('the winner is the step since which the very time that was asked for has been taken', () => {
  const views = viewsOf(
    { ...book, ...accepted(step('RoomBooked')) },
    lost(100, 200, 200),
    {
      ...asking({ type: 'CancelBooking', ...ofBooking }),
      ...accepted(step('BookingCancelled', { version: 2, status: 'cancelled' })),
    },
    {
      ...asking({ type: 'RestoreBooking', ...ofBooking }, 'bob'),
      ...accepted(step('BookingRestored', { version: 3 })),
    },
    {
      ...asking({ type: 'ExtendBooking', ...ofBooking, minutes: 1 }, 'cem'),
      ...accepted(step('BookingExtended', { version: 4, end: 300 })),
    },
    lost(100, 150, 300),
    lost(200, 250, 300),
  );

  expect(views.flatMap(({ beatenBy }) => beatenBy)).toMatchObject([
    { step: 'RoomBooked', actor: { id: 'ann' }, byMilliseconds: 1000 },
    { step: 'BookingRestored', actor: { id: 'bob' }, byMilliseconds: 2000 },
    { step: 'BookingExtended', actor: { id: 'cem' }, byMilliseconds: 2000 },
  ]);
});

test('a move from a hall into one of its sections did not take that section', () => {
  const views = viewsOf(
    { ...book, ...accepted(step('RoomBooked', { sections: ['east', 'west'] })) },
    {
      ...asking({ type: 'ChangeBooking', ...ofBooking, toRoomId: 'east' }, 'bob'),
      ...accepted(step('BookingChanged', { version: 2, roomId: 'east' })),
    },
    { ...lost(100, 200, 200), ...asking({ type: 'BookRoom', roomId: 'east', start: 100, end: 200 }) },
  );

  expect(views[2]!.beatenBy).toMatchObject([{ step: 'RoomBooked', actor: { id: 'ann' }, byMilliseconds: 2000 }]);
});
