import { MAX_FEEDS, type FeedTerms, type Grant } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { aChain } from '../testing/chain.js';
import { resultOf } from '../testing/requests.js';

function givenAUser(...roles: Grant[]) {
  const chain = aChain(['alder']);
  const { feeds, usernames } = chain.stateOf('directory').directory;
  for (const usernameHash of ['ann', 'bob']) chain.ask({ type: 'CreateUser', usernameHash, roles });
  const [userId, colleague] = [usernames.get('ann')!, usernames.get('bob')!];
  const create = (kind: FeedTerms['kind'], subjectId: string) =>
    resultOf(chain.ask({ type: 'CreateFeed', ownerId: userId, terms: { kind, subjectId, sight: 'own' } }));
  const subjects = () => Array.from(feeds.values(), ({ subjectId }) => subjectId);
  return { chain, feeds, userId, colleague, create, subjects };
}

test('a feed needs a subject, and an owner who may see it', () => {
  const { create, colleague } = givenAUser({ role: 'member', hotelId: 'berlin' });

  expect([create('room', 'oak'), create('person', colleague)]).toEqual(['not-found', 'feed-not-allowed']);
  expect(givenAUser().create('room', 'alder')).toBe('feed-not-allowed');
});

test('feeds end with the role that they need, and do not come back with it', () => {
  const desk = { role: 'desk', hotelId: 'berlin' } as const;
  const { chain, create, userId, colleague, subjects } = givenAUser(desk);
  create('room', 'alder');
  create('person', userId);
  create('person', colleague);

  chain.ask({ type: 'ChangeUser', userId, roles: [{ ...desk, role: 'member' }] });
  chain.ask({ type: 'ChangeUser', userId, roles: [desk] });
  expect(subjects()).toEqual(['alder', userId]);
  chain.ask({ type: 'ChangeUser', userId, roles: [] });
  expect(subjects()).toEqual([]);
});

test('a user has a limited number, and loses them all when retired', () => {
  const { chain, feeds, create, userId } = givenAUser({ role: 'member' });
  for (let count = 0; count < MAX_FEEDS; count++) create('hotel', 'berlin');

  expect([feeds.size, create('hotel', 'berlin')]).toEqual([MAX_FEEDS, 'too-many-feeds']);
  chain.ask({ type: 'RetireUser', userId });
  expect(feeds.size).toBe(0);
});
