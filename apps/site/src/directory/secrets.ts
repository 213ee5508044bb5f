import { createHmac, timingSafeEqual } from 'node:crypto';

export type Purpose =
  | 'webhook'
  | 'unsubscribe'
  | 'address'
  | 'customer'
  | 'source'
  | 'feed'
  | 'guest-link'
  | 'api-key'
  | 'password-link'
  | 'company-sign-in'
  | 'screen'
  | 'pairing'
  | 'visitor-pass';

export function deriveFrom(tokenKey: string, purpose: Purpose, subject: string): Buffer {
  return createHmac('sha256', tokenKey).update(`\0${purpose}\0${subject}`).digest();
}

/** Lets the log keep usernames unique without holding them. Letter case does not count. */
export function hashOfUsername(usernameKey: string, username: string): string {
  const plain = username.trim().normalize('NFKC').toLowerCase();
  return createHmac('sha256', usernameKey).update(plain).digest('base64url');
}

/** Takes as long wherever they differ. */
export function isSameSecret(given: string, expected: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(expected)];
  return a.length === b.length && timingSafeEqual(a, b);
}
