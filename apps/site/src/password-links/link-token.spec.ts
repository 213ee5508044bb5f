import type { User } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { holderOf, linkTokenFor } from './link-token.js';

const values = { username: '0-1-5', name: '0-1-5', passwordHash: '0-1-5', email: '0-1-5' };
const ann: User = { id: 'user-5', usernameHash: 'ann', roles: [], retired: false, values, passwordSetIn: 5 };
const signer = { logId: 'one', tokenKey: 'key' };
const token = linkTokenFor(ann, 1000, signer);
const usersWith = (changes: Partial<User> = {}) => new Map([[ann.id, { ...ann, ...changes }]]);

test('a link holds until it expires', () => {
  expect([999, 1000].map((now) => holderOf(token, usersWith(), signer, now))).toEqual([ann, undefined]);
});

test('a link outlasts a new name and new roles', () => {
  const users = usersWith({ roles: [{ role: 'desk' }], values: { ...values, name: '0-1-6' } });

  expect(holderOf(token, users, signer, 0)?.id).toBe(ann.id);
});

test.for<[string, Partial<User>]>([
  ['has a new password', { passwordSetIn: 6 }],
  ['has a new address', { values: { ...values, email: '0-1-6' } }],
  ['is retired', { retired: true }],
  ['signs in through the company', { kind: 'company' }],
])('a link is void for a user who %s', ([, changes]) => {
  expect(holderOf(token, usersWith(changes), signer, 0)).toBeUndefined();
});

test('a link is void in a restored log, which may have forgotten its use', () => {
  expect(holderOf(token, usersWith(), { ...signer, logId: 'two' }, 0)).toBeUndefined();
});

test.for(['', 'user-5', token.slice(0, -1), `${token}é`, token.replace('.1000.', '.9000.')])(
  '"%s" is no link',
  (text) => {
    expect(holderOf(text, usersWith(), signer, 0)).toBeUndefined();
  },
);
