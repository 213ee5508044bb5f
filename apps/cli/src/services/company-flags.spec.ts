import { Command } from 'commander';
import { expect, test } from 'vitest';
import { addCompanyFlags, companySettingsOf } from './company-flags.js';

function settingsOf(...args: string[]) {
  const command = addCompanyFlags(new Command().exitOverride().configureOutput({ writeErr: () => {} }));
  return companySettingsOf(command.parse(args, { from: 'user' }).opts());
}

const CLIENT = ['--oidc-issuer', 'https://login.example.com', '--oidc-client-id', 'roomlog'];

test('groups give roles, at a hotel or across the chain', () => {
  expect(settingsOf()).toBeUndefined();
  expect(
    settingsOf(...CLIENT, '--oidc-roles', 'Desk@berlin = Front desk; admin=cn=it,ou=groups;')?.roles,
  ).toStrictEqual([
    { group: 'Front desk', grant: { role: 'desk', hotelId: 'berlin' } },
    { group: 'cn=it,ou=groups', grant: { role: 'admin' } },
  ]);
});

test.each([
  [CLIENT, /needs all of/],
  [[...CLIENT, '--oidc-roles', 'Reception=desk'], /"Reception=desk" must be like/],
  [[...CLIENT, '--oidc-roles', 'desk=A', '--oidc-scopes', 'groups'], /must include openid/],
  [['--oidc-issuer', 'http://login.example.com'], /must be an https URL/],
])('%j is refused', (args, message) => {
  expect(() => settingsOf(...args)).toThrow(message);
});
