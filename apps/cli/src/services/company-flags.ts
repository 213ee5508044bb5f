import { grant } from '@roomlog/contracts';
import type { CompanySettings, GroupRole } from '@roomlog/site';
import { InvalidArgumentError, type Command } from 'commander';
import { flag, UsageError } from '../flags.js';

export interface CompanyFlags {
  readonly oidcIssuer?: string;
  readonly oidcClientId?: string;
  readonly oidcClientSecret?: string;
  readonly oidcRoles?: GroupRole[];
  readonly oidcGroupsClaim: string;
  readonly oidcScopes: string;
  readonly oidcName?: string;
}

export function addCompanyFlags(command: Command): Command {
  const options = [
    flag('--oidc-issuer <url>', "the company's OpenID Connect provider").argParser(parseIssuer),
    flag('--oidc-client-id <id>', "Roomlog's id there"),
    flag('--oidc-client-secret <secret>', 'its secret; prefer the variable'),
    flag('--oidc-roles <list>', 'the roles that groups give, as ROLE[@HOTEL]=GROUP[;…]').argParser(parseRoles),
    flag('--oidc-groups-claim <name>', "the claim that lists a person's groups").default('groups'),
    flag('--oidc-scopes <list>', 'what to ask for, with spaces between').default('openid profile email'),
    flag('--oidc-name <name>', 'the provider, as the sign-in button names it'),
  ];
  for (const option of options) command.addOption(option);
  return command;
}

export function companySettingsOf(flags: CompanyFlags): CompanySettings | undefined {
  const { oidcIssuer: issuer, oidcClientId: clientId, oidcClientSecret: clientSecret, oidcRoles: roles } = flags;
  const { oidcGroupsClaim: groupsClaim, oidcScopes: scopes, oidcName: name } = flags;
  if (!(issuer ?? clientId ?? clientSecret ?? roles)) return undefined;
  if (!issuer || !clientId || !roles)
    throw new UsageError('company sign-in needs all of --oidc-issuer, --oidc-client-id and --oidc-roles');
  if (!scopes.split(' ').includes('openid')) throw new UsageError('--oidc-scopes must include openid');
  return { issuer, clientId, clientSecret, roles, groupsClaim, scopes, name };
}

function parseIssuer(text: string): string {
  const { protocol, hostname = '' } = URL.parse(text) ?? {};
  if (protocol === 'https:' || (protocol === 'http:' && ['127.0.0.1', '[::1]', 'localhost'].includes(hostname)))
    return text;
  throw new InvalidArgumentError('It must be an https URL, such as https://login.example.com/realms/hotels.');
}

/** The group comes last, and semicolons part them, as a directory's names hold commas and equals signs. */
function parseRoles(list: string): GroupRole[] {
  const entries = list.split(';').filter((entry) => entry.trim());
  return entries.map((entry) => {
    const [, role, hotelId, group] = /^\s*(\w+)(?:@([\w-]+))?\s*=\s*(\S.*?)\s*$/.exec(entry) ?? [];
    const given = grant.safeParse({ role: role?.toLowerCase(), ...(hotelId && { hotelId }) }).data;
    if (given && group) return { group, grant: given };
    const roles = grant.shape.role.options.join(', ');
    throw new InvalidArgumentError(`"${entry.trim()}" must be like desk@berlin=Reception, with one of ${roles}.`);
  });
}
