import type { Instant, User } from '@roomlog/contracts';
import { deriveFrom, isSameSecret } from '../directory/secrets.js';

const HOUR = 60 * 60 * 1000;
export const RESET_LASTS = HOUR;
export const INVITATION_LASTS = 7 * 24 * HOUR;

export interface Signer {
  readonly logId: string;
  readonly tokenKey: string;
}

/** It is void once the password or the address has been set anew, or the log restored, as the signature covers them. */
export function linkTokenFor(user: User, expires: Instant, { logId, tokenKey }: Signer): string {
  const subject = [logId, user.id, user.passwordSetIn, user.values.email, expires].join(' ');
  return [user.id, expires, deriveFrom(tokenKey, 'password-link', subject).toString('hex')].join('.');
}

/** A browser sends no fragment, so the token reaches no proxy's log and no Referer. */
export const linkWith = (token: string, origin = ''): string => `${origin}/password#${token}`;

/** Nobody, unless the token holds now. */
export function holderOf(
  token: string,
  users: ReadonlyMap<string, User>,
  signer: Signer,
  now: Instant,
): User | undefined {
  const [userId = '', expires] = token.split('.');
  const user = users.get(userId);
  if (!user || !isSameSecret(token, linkTokenFor(user, Number(expires), signer))) return undefined;
  return Number(expires) > now && !user.retired && !user.kind ? user : undefined;
}
