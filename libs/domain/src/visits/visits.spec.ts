import type { RequestOf } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { givenAlder } from '../testing/alder.js';
import { aHotel, may } from '../testing/chain.js';

const ada = { hotelId: 'berlin', visitId: 'ada' };
const period = { start: may(5, 9), end: may(5, 12) };
const listing = { type: 'ListVisitor', ...ada, terms: { hostId: 'bo' }, period } as const;

function givenAVisit(fields: Partial<RequestOf<'ListVisitor'>> = {}) {
  const chain = givenAlder();
  chain.now = may(5, 8);
  chain.ask({ ...listing, ...fields });
  return {
    chain,
    visit: () => chain.stateOf('berlin').visits.get('ada')!,
    signIn: (at?: number) => chain.result({ type: 'SignVisitorIn', ...ada, at }),
    signOut: (at?: number) => chain.result({ type: 'SignVisitorOut', ...ada, at }),
    cancel: () => chain.result({ type: 'CancelVisit', ...ada }),
    change: (changes: Partial<RequestOf<'ChangeVisit'>>) => chain.result({ type: 'ChangeVisit', ...ada, ...changes }),
  };
}

test('a visitor is listed once, at a hotel that exists, and for some time', () => {
  const { chain, visit } = givenAVisit();
  const list = (fields: Partial<RequestOf<'ListVisitor'>>) => chain.result({ ...listing, visitId: 'cy', ...fields });

  expect(visit()).toMatchObject({ ...period, status: 'expected', hostId: 'bo', listedBy: 'ann', version: 1 });
  expect([list(ada), list({ hotelId: 'rome' }), list({ period: { ...period, end: period.start } })]).toEqual([
    'already-exists',
    'not-found',
    'empty-period',
  ]);
});

test('another hotel in the same partition cannot sign them in', () => {
  const { chain } = givenAVisit();
  chain.settle({ type: 'CreateHotel', hotel: aHotel('oslo') });

  expect(chain.refusal({ type: 'SignVisitorIn', ...ada, hotelId: 'oslo' })).toMatchObject({ subject: 'visit' });
});

test('one who walks in is signed in at once, or as of when it was queued, but never ahead', () => {
  const arrivals = [undefined, may(5, 7), may(5, 20)].map((at) => givenAVisit({ period: undefined, at }).visit());

  expect(arrivals).toMatchObject(
    [8, 7, 8].map((hour) => ({
      status: 'arrived',
      arrivedAt: may(5, hour),
      start: may(5, hour),
      end: may(5, hour + 1),
    })),
  );
});

test('they come and go by turns', () => {
  const { chain, visit, signIn, signOut } = givenAVisit();

  expect([signOut(), signIn(), signIn(), signOut()]).toEqual([
    'wrong-visit-status',
    'accepted',
    'wrong-visit-status',
    'accepted',
  ]);
  expect(visit()).toMatchObject({ status: 'left', leftAt: may(5, 8) });
  chain.now = may(5, 10);
  signIn();
  expect([visit().status, visit().arrivedAt, visit().leftAt]).toEqual(['arrived', may(5, 10), undefined]);
});

test('one who is in the building cannot be cancelled', () => {
  const { signIn, cancel } = givenAVisit();

  expect([signIn(), cancel()]).toEqual(['accepted', 'wrong-visit-status']);
});

test('a cancelled visit is over, unless a site that was cut off has let them in', () => {
  const { visit, signIn, cancel, change } = givenAVisit();
  cancel();

  expect([cancel(), change({ hostId: 'cy' }), signIn()]).toEqual(Array(3).fill('wrong-visit-status'));
  expect([signIn(may(5, 8)), visit().status]).toEqual(['accepted', 'arrived']);
});

test('a step that waited does not undo a later one', () => {
  const { chain, visit, signIn, signOut } = givenAVisit();
  chain.now = may(5, 10);
  signIn();

  expect([signOut(may(5, 9)), visit().status]).toEqual(['wrong-visit-status', 'arrived']);
  chain.now = may(5, 12);
  signOut();
  expect([signIn(may(5, 11)), visit().status]).toEqual(['wrong-visit-status', 'left']);
});

test('a change keeps what it does not name, and the second of two editors is refused', () => {
  const { visit, change } = givenAVisit();
  const { value } = visit();
  const later = { start: may(6, 9), end: may(6, 10) };

  expect([change({ period: later, ifVersion: 1 }), change({ hostId: 'cy', ifVersion: 1 })]).toEqual([
    'accepted',
    'stale-version',
  ]);
  expect(visit()).toMatchObject({ ...later, hostId: 'bo', value });
  change({ replaces: ['visitor'] });
  expect(visit().value).not.toBe(value);
});
