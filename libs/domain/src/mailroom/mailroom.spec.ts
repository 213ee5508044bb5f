import { MAX_PATTERNS, MAX_SUBSCRIPTIONS, type Request } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { fromSnapshot, toSnapshot } from '../partition/snapshot.js';
import { aChain } from '../testing/chain.js';
import { resultOf } from '../testing/requests.js';
import { mailerFor } from './rota.js';

function aMailroom() {
  const chain = aChain([]);
  const state = chain.stateOf('directory');
  chain.ask({ type: 'CreateFirstAdmin', usernameHash: 'admin' });
  const userId = `user-${state.number}`;
  const from = (site: string, request: Request) => resultOf(chain.submit(chain.command(request, { site })));
  const subscribe = (site = 'lobby') => {
    const result = from(site, { type: 'Subscribe', userId, channels: ['inbox'], after: [] });
    return { result, id: `sub-${state.number}` };
  };
  const post = (site: string, follows: number, more = {}) =>
    from(site, {
      type: 'PostNotifications',
      follows,
      bookmark: { through: [state.number, 0, 0], clock: 0, reminded: 0 },
      notifications: [],
      ...more,
    });
  return { state, from, subscribe, post, ...state.mailroom };
}

test('of two sites that sort the same decisions, one is heard', () => {
  const { state, post, rota } = aMailroom();

  expect([post('lobby', 0), post('annex', 0)]).toEqual(['accepted', 'overtaken']);
  expect([post('annex', state.number - 1), rota.post?.site]).toEqual(['accepted', 'annex']);
});

test('a post that is up to date leaves nothing to sort, not even itself', () => {
  const { state, post, rota } = aMailroom();

  post('lobby', 0);

  expect(rota.post?.bookmark.through).toEqual([state.number, 0, 0]);
});

test('a post ends a search only as the sorter saw it', () => {
  const { subscribe, from, post, subscriptions } = aMailroom();
  const [seen, changed] = [subscribe(), subscribe()];
  from('lobby', { type: 'ChangeSubscription', subscriptionId: changed.id, channels: ['inbox'] });

  post('lobby', 0, { done: [seen, changed].map(({ id }) => ({ id, version: 1 })) });

  expect([...subscriptions.keys()]).toEqual([changed.id]);
});

test('a site that has reported since it was last seen is not replaced', () => {
  const { state, subscribe, from, subscriptions } = aMailroom();
  const [moved, other] = [subscribe('annex'), subscribe('spa')];
  from('annex', { type: 'ReportAttempts', attempts: [] });
  const heardIn = state.number;

  expect(from('lobby', { type: 'StandIn', lost: 'annex', heardIn: 0 })).toBe('overtaken');
  expect(from('lobby', { type: 'StandIn', lost: 'annex', heardIn })).toBe('accepted');
  expect([moved, other].map(({ id }) => subscriptions.get(id)?.home)).toEqual(['lobby', 'spa']);
  expect(fromSnapshot(structuredClone(toSnapshot(state))).mailroom).toEqual(state.mailroom);
});

test('mail passes only to a site that can send it', () => {
  const { state, from, rota } = aMailroom();
  from('annex', { type: 'AnnounceMail', sends: true });
  const heardIn = state.number;

  from('lobby', { type: 'StandIn', lost: 'annex', heardIn });
  expect(mailerFor(rota, 'lobby')).toBe('annex');
  from('spa', { type: 'AnnounceMail', sends: true });
  from('spa', { type: 'StandIn', lost: 'annex', heardIn });
  expect(mailerFor(rota, 'annex')).toBe('spa');
});

test('a user has a limit of subscriptions, which ended ones do not count towards', () => {
  const { subscribe, from } = aMailroom();
  const [first] = Array.from({ length: MAX_SUBSCRIPTIONS }, () => subscribe());

  expect(subscribe().result).toBe('too-many-subscriptions');
  from('lobby', { type: 'Unsubscribe', subscriptionId: first!.id });
  expect(subscribe().result).toBe('accepted');
});

test('fewer of them can be patterns, also by a change', () => {
  const { subscribe, from } = aMailroom();
  const ids = Array.from({ length: MAX_PATTERNS + 1 }, () => subscribe().id);
  const change = (subscriptionId: string, isPattern?: true) =>
    from('lobby', { type: 'ChangeSubscription', subscriptionId, channels: [], isPattern });

  expect(ids.map((id) => change(id, true)).slice(-2)).toEqual(['accepted', 'too-many-subscriptions']);
  expect([change(ids[0]!, true), change(ids[0]!), change(ids.at(-1)!, true)]).toEqual([
    'accepted',
    'accepted',
    'accepted',
  ]);
});
