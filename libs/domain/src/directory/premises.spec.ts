import type { Request } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { aChain, aHotel, aRoom, may } from '../testing/chain.js';
import { book, refused, resultOf } from '../testing/requests.js';

test.each<[Request, string, string]>([
  [{ type: 'CreateHotel', hotel: aHotel('berlin') }, 'already-exists', 'hotel'],
  [{ type: 'CreateRoomType', roomType: { id: 'board', name: 'Again' } }, 'already-exists', 'room-type'],
  [{ type: 'CreateRoom', room: aRoom('alder') }, 'already-exists', 'room'],
  [{ type: 'CreateRoom', room: { ...aRoom('elm'), hotelId: 'paris' } }, 'not-found', 'hotel'],
  [{ type: 'CreateRoom', room: { ...aRoom('elm'), typeId: 'hall' } }, 'not-found', 'room-type'],
  [{ type: 'ChangeRoom', roomId: 'alder', changes: { typeId: 'hall' } }, 'not-found', 'room-type'],
  [{ type: 'ChangeHotel', hotelId: 'paris', changes: {} }, 'not-found', 'hotel'],
  [{ type: 'RetireRoom', roomId: 'elm' }, 'not-found', 'room'],
  [{ type: 'RetireHotel', hotelId: 'berlin' }, 'has-rooms', 'hotel'],
  [{ type: 'RetireRoomType', typeId: 'board' }, 'has-rooms', 'room-type'],
])('refuses %j', (request, reason, subject) => {
  expect(aChain().ask(request).outcome).toMatchObject(refused({ reason, subject }));
});

test('a change keeps the fields that it does not name, and reaches the room', () => {
  const chain = aChain();

  chain.settle({ type: 'ChangeRoom', roomId: 'alder', changes: { capacity: 30 } });

  expect(chain.stateOf('directory').directory.rooms.get('alder')).toMatchObject({ ...aRoom('alder'), capacity: 30 });
  expect(chain.stateOf('alder').rooms.get('alder')?.rules.settings.capacity).toBe(30);
});

test('a retired room cannot be booked, changed or made again', () => {
  const chain = aChain();
  chain.settle({ type: 'RetireRoom', roomId: 'alder' });

  expect(resultOf(chain.ask(book(may(7), may(8))))).toBe('retired');
  expect(resultOf(chain.ask({ type: 'ChangeRoom', roomId: 'alder', changes: {} }))).toBe('retired');
  expect(resultOf(chain.ask({ type: 'CreateRoom', room: aRoom('alder') }))).toBe('already-exists');
});

test('a hotel can be retired after its rooms, and then takes no more', () => {
  const chain = aChain(['alder']);
  chain.settle({ type: 'RetireRoom', roomId: 'alder' });

  expect(resultOf(chain.ask({ type: 'RetireHotel', hotelId: 'berlin' }))).toBe('accepted');
  expect(resultOf(chain.ask({ type: 'CreateRoom', room: aRoom('elm') }))).toBe('retired');
});

test('a room that is still pending holds its id, its hotel and its type', () => {
  const chain = aChain([]);
  chain.ask({ type: 'CreateRoom', room: aRoom('alder') });

  expect(resultOf(chain.ask({ type: 'CreateRoom', room: aRoom('alder') }))).toBe('already-exists');
  expect(resultOf(chain.ask({ type: 'RetireRoom', roomId: 'alder' }))).toBe('change-in-progress');
  expect(resultOf(chain.ask({ type: 'RetireHotel', hotelId: 'berlin' }))).toBe('has-rooms');
  expect(resultOf(chain.ask({ type: 'RetireRoomType', typeId: 'board' }))).toBe('has-rooms');
});
