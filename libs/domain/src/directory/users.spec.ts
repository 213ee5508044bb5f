import type { Grant } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { aChain } from '../testing/chain.js';
import { resultOf } from '../testing/requests.js';

function givenAnAdmin() {
  const chain = aChain([]);
  const { users, usernames } = chain.stateOf('directory').directory;
  chain.ask({ type: 'CreateFirstAdmin', usernameHash: 'admin' });
  const create = (usernameHash: string, ...roles: Grant[]) => chain.ask({ type: 'CreateUser', usernameHash, roles });
  return { chain, create, userOf: (hash: string) => users.get(usernames.get(hash)!)! };
}

test('the first offer of keys wins, and only its value is stored', () => {
  const chain = aChain([]);

  const first = chain.ask({ type: 'OfferKeys', logId: 'one' });
  const second = chain.ask({ type: 'OfferKeys', logId: 'two' });

  expect(chain.stateOf('directory').directory.log).toEqual({ id: 'one', keys: first.value });
  expect([resultOf(second), second.value]).toEqual(['already-set-up', undefined]);
});

test('there is one first admin', () => {
  const { chain } = givenAnAdmin();

  expect(resultOf(chain.ask({ type: 'CreateFirstAdmin', usernameHash: 'other' }))).toBe('already-set-up');
});

test('a username is taken until its user is retired', () => {
  const { chain, create, userOf } = givenAnAdmin();
  create('ann');
  const userId = userOf('ann').id;

  expect(resultOf(create('ann'))).toBe('username-taken');
  chain.ask({ type: 'RetireUser', userId });
  expect(resultOf(create('ann'))).toBe('accepted');
  expect(resultOf(chain.ask({ type: 'ChangeUser', userId, roles: [] }))).toBe('retired');
});

test('a role needs its hotel to exist', () => {
  expect(resultOf(givenAnAdmin().create('ann', { role: 'desk', hotelId: 'paris' }))).toBe('not-found');
});

test("the chain keeps an admin, and a hotel's does not count", () => {
  const { chain, create, userOf } = givenAnAdmin();
  const userId = userOf('admin').id;
  create('local', { role: 'admin', hotelId: 'berlin' });

  expect(resultOf(chain.ask({ type: 'RetireUser', userId }))).toBe('last-admin');
  expect(resultOf(chain.ask({ type: 'ChangeUser', userId, roles: [{ role: 'manager' }] }))).toBe('last-admin');
  create('second', { role: 'admin' });
  expect(resultOf(chain.ask({ type: 'RetireUser', userId }))).toBe('accepted');
});

test('a new password voids older sessions, and a new name does not', () => {
  const { chain, userOf } = givenAnAdmin();
  const { id: userId, passwordSetIn } = userOf('admin');

  chain.ask({ type: 'ChangeUser', userId, replaces: ['name'] });
  expect(userOf('admin').passwordSetIn).toBe(passwordSetIn);
  chain.ask({ type: 'ChangeUser', userId, replaces: ['passwordHash'] });
  expect(userOf('admin').passwordSetIn).toBe(chain.stateOf('directory').number);
});

test('a session from before a reset cannot undo it', () => {
  const { chain, userOf } = givenAnAdmin();
  const { id: userId, passwordSetIn: sessionFrom } = userOf('admin');
  chain.ask({ type: 'ChangeUser', userId, replaces: ['passwordHash'] });

  const undo = chain.ask({ type: 'ChangeUser', userId, sessionFrom, replaces: ['passwordHash'] });

  expect(resultOf(undo)).toBe('session-ended');
});

test('a key, an invited user and one of the company do not count as the admin that must stay', () => {
  const { chain, userOf } = givenAnAdmin();
  const roles = [{ role: 'admin' } as const];
  const made = [
    chain.ask({ type: 'CreateApiKey', grant: { role: 'admin' }, expires: Date.UTC(2999, 0) }),
    chain.ask({ type: 'CreateUser', usernameHash: 'invited', roles, as: 'invited' }),
    chain.ask({ type: 'CreateUser', usernameHash: 'company', roles, as: 'company' }),
  ];

  expect(made.map(resultOf)).toEqual(['accepted', 'accepted', 'accepted']);
  expect(resultOf(chain.ask({ type: 'RetireUser', userId: userOf('admin').id }))).toBe('last-admin');
});

test('one who signs in through the company is given no password, by an admin or by a link', () => {
  const { chain, userOf } = givenAnAdmin();
  chain.ask({ type: 'CreateUser', usernameHash: 'ann', roles: [], as: 'company' });
  const { id: userId, passwordSetIn } = userOf('ann');

  expect(resultOf(chain.ask({ type: 'ChangeUser', userId, replaces: ['passwordHash'] }))).toBe('takes-no-password');
  expect(resultOf(chain.ask({ type: 'ChoosePassword', userId, passwordSetIn }))).toBe('takes-no-password');
  expect(resultOf(chain.ask({ type: 'ChangeUser', userId, roles: [{ role: 'desk' }] }))).toBe('accepted');
});

test('a link is spent by its first use, and by a new address', () => {
  const { chain, userOf } = givenAnAdmin();
  const linkNow = () => {
    const { id: userId, passwordSetIn, values } = userOf('admin');
    return { type: 'ChoosePassword', userId, passwordSetIn, emailValue: values.email } as const;
  };
  const first = linkNow();
  expect([chain.ask(first), chain.ask(first)].map(resultOf)).toEqual(['accepted', 'link-spent']);

  const second = linkNow();
  chain.ask({ type: 'ChangeUser', userId: second.userId, replaces: ['email'] });
  expect(resultOf(chain.ask(second))).toBe('link-spent');
});
