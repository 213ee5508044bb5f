import type { Policy, Request, RequestOf } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { Alder } from '../testing/alder.js';
import { aChain, aRoom, may } from '../testing/chain.js';
import { expectToFoldAgain } from '../testing/folding.js';
import { book, change, MEMBER, resultOf } from '../testing/requests.js';

const desk = (roomId: string, from: number, to: number, fields: Partial<RequestOf<'BookRoom'>> = {}) =>
  book(may(5, from), may(5, to), { roomId, ...fields });

/** The room Alder, and the desks Birch and Cedar, which lie in different partitions. */
function givenDesks(policy: Policy = {}) {
  const chain = new Alder();
  aChain(['alder'], chain);
  chain.settle({ type: 'ChangeHotel', hotelId: 'berlin', changes: { timeZone: 'UTC', policy } });
  for (const id of ['birch', 'cedar']) chain.settle({ type: 'CreateRoom', room: { ...aRoom(id), desk: true } });
  chain.ask({ type: 'CreateUser', usernameHash: 'bo', roles: [] });
  const bo = chain.stateOf('directory').directory.usernames.get('bo')!;
  const result = (request: Request) => {
    const outcome = chain.settle(request)!;
    chain.deliverAll();
    return resultOf({ outcome });
  };
  const assign = (roomId: string, assignedTo: string | null) =>
    result({ type: 'ChangeRoom', roomId, changes: { assignedTo } });
  const first = (roomId: string) =>
    [...chain.stateOf(roomId).bookings.all().values()].find((each) => each.roomId === roomId)!;
  return { chain, bo, result, assign, first };
}

test('a desk is had by the half day or the day, and always in private', () => {
  const { chain, result, first } = givenDesks();

  expect(chain.refusal(desk('cedar', 9, 13))).toEqual({
    reason: 'not-a-half-day',
    from: may(5, 8),
    noon: may(5, 13),
    to: may(5, 18),
  });
  expect([result(desk('cedar', 8, 12)), result(book(may(5, 8), may(6, 18), { roomId: 'cedar' }))]).toEqual(
    Array(2).fill('not-a-half-day'),
  );
  expect(result(desk('cedar', 8, 13, { private: false }))).toBe('accepted');
  expect(result(change(first('cedar'), { private: false, end: may(5, 18) }))).toBe('accepted');
  expect(first('cedar')).toMatchObject({ desk: true, private: true, end: may(5, 18) });
});

test('a half that has begun can still be had, but not one that is over', () => {
  const { chain, result } = givenDesks();
  chain.now = may(5, 15);

  expect(result(desk('cedar', 8, 13))).toBe('in-the-past');
  expect([result(desk('cedar', 13, 18)), result(desk('birch', 14, 18, { bookedFor: 'cy' }))]).toEqual([
    'accepted',
    'accepted',
  ]);
});

test('a person has one desk at a time, whoever books it, and a room beside it', () => {
  const { result, first } = givenDesks();
  result(desk('cedar', 8, 13));

  expect([result(desk('birch', 8, 18)), result(desk('alder', 8, 18))]).toEqual(['has-a-desk', 'accepted']);
  expect(result(desk('birch', 8, 13, { bookedFor: 'cy' }))).toBe('accepted');
  expect(result(change(first('birch'), { bookedFor: 'ann' }))).toBe('has-a-desk');
  expect(result(desk('birch', 13, 18))).toBe('accepted');
});

test('of two desks that one person asks for at once, in two partitions, they get one', () => {
  const { chain } = givenDesks();
  for (const roomId of ['birch', 'cedar']) chain.ask(desk(roomId, 8, 18));

  expect(chain.deliverAll().map(resultOf).toSorted()).toEqual(['accepted', 'has-a-desk']);
  expectToFoldAgain(chain, 9);
});

test('a booking moves between desks, but never to a room', () => {
  const { result, first } = givenDesks();
  result(desk('cedar', 8, 18));
  const booking = first('cedar');

  expect(['alder', 'birch'].map((toRoomId) => result(change(booking, { toRoomId })))).toEqual([
    'other-kind',
    'accepted',
  ]);
});

test("the hotel's rules for meetings leave desks alone, and desks do not count against its limits", () => {
  const { result, first } = givenDesks({ longestMinutes: 60, approval: true, bookingsPerDay: 1 });

  expect([result(desk('cedar', 8, 18, MEMBER)), result(desk('alder', 9, 10, MEMBER))]).toEqual([
    'accepted',
    'accepted',
  ]);
  expect(first('cedar').status).toBe('confirmed');
});

test("an assigned desk is nobody's to book, and its owner gets no other, until it is given up", () => {
  const { bo, result, assign } = givenDesks();
  assign('birch', bo);

  expect([result(desk('birch', 8, 18)), result(desk('cedar', 8, 18, { bookedFor: bo }))]).toEqual([
    'desk-assigned',
    'has-a-desk',
  ]);
  assign('birch', null);
  expect([result(desk('birch', 8, 18)), result(desk('cedar', 8, 18, { bookedFor: bo }))]).toEqual([
    'accepted',
    'accepted',
  ]);
});

test('only a desk is assigned, to a user, and one to each', () => {
  const { bo, assign } = givenDesks();

  expect([assign('alder', bo), assign('birch', 'nobody'), assign('birch', bo), assign('cedar', bo)]).toEqual([
    'not-a-desk',
    'not-found',
    'accepted',
    'has-a-desk',
  ]);
});

test('a desk is not given to somebody who has left, but can be changed while it is still theirs', () => {
  const { bo, assign, result } = givenDesks();
  assign('birch', bo);
  result({ type: 'RetireUser', userId: bo });

  expect(result({ type: 'ChangeRoom', roomId: 'birch', changes: { name: 'Window' } })).toBe('accepted');
  expect(assign('cedar', bo)).toBe('retired');
});

test('a desk is no section of a hall', () => {
  const { result } = givenDesks();

  expect(result({ type: 'CreateRoom', room: { ...aRoom('hall'), sections: ['alder', 'cedar'] } })).toBe(
    'not-a-section',
  );
});
