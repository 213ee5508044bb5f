import { expect, test } from 'vitest';
import { colleagueOf } from './colleague.js';

const desk = { role: 'desk', hotelId: 'berlin' } as const;
const mapping = ['Reception', 'Night shift'].map((group) => ({ group, grant: desk }));

test.each([
  ['groups', { groups: ['Night shift', 'Reception', 'Choir'] }, [desk]],
  ['groups', { groups: 'Reception' }, [desk]],
  ['groups', { groups: 'Reception trainees' }, []],
  ['groups', {}, []],
  ['realm_access.roles', { realm_access: { roles: ['Reception'] } }, [desk]],
  ['realm_access.roles', { realm_access: null }, []],
  ['https://example.com/groups', { 'https://example.com/groups': ['Reception'] }, [desk]],
])('the claim %s in %j', (claim, claims, roles) => {
  expect(colleagueOf({ sub: '1', ...claims }, claim, mapping).roles).toEqual(roles);
});

test.each([
  [{ preferred_username: 'ada', name: 'Ada King', email: 'ada@example.com' }, 'ada', 'Ada King', 'ada@example.com'],
  [{ email: 'ada@example.com', email_verified: true }, 'ada@example.com', 'ada@example.com', 'ada@example.com'],
  [{ email: 'ada@example.com', email_verified: 'false' }, '1', '1', undefined],
  [{ email: 'ada@example.com', email_verified: 'true' }, 'ada@example.com', 'ada@example.com', 'ada@example.com'],
  [{ email: 'ada@example.com', email_verified: false }, '1', '1', undefined],
  [{ email: 'ada@example.com', email_verified: 'False' }, '1', '1', undefined],
  [{ email: 'ada@example.com', email_verified: 0 }, '1', '1', undefined],
  [{ email: 'ada@example.com', email_verified: null }, '1', '1', undefined],
  [{ preferred_username: 7, name: 'Two\nlines', email: 'none' }, '1', '1', undefined],
])('only what is usable is taken from %j', (claims, username, name, email) => {
  expect(colleagueOf({ sub: '1', ...claims }, 'groups', [])).toMatchObject({ username, name, email });
});
