import type { GuestWish, Instant, Period } from '@roomlog/contracts';
import { EncryptJWT, jwtDecrypt } from 'jose';
import type { DirectoryView } from '../directory/directory-view.js';

type Signer = Pick<DirectoryView, 'derive'>;

/** A request that is not confirmed yet. It exists only in the link that was mailed. */
export interface Wish extends Omit<GuestWish, keyof Period>, Period {
  /** Tells it from another with the same words. */
  readonly nonce: string;
  readonly confirmBy: Instant;
}

const keyOf = (signer: Signer): Buffer => signer.derive('guest-link', 'sealed');

/** The token itself never expires, as it goes on to show what became of the request. */
export function seal(wish: Wish, signer: Signer): Promise<string> {
  return new EncryptJWT({ wish }).setProtectedHeader({ alg: 'dir', enc: 'A256GCM' }).encrypt(keyOf(signer));
}

/** Nothing, unless a site of this log sealed it. */
export function unseal(token: string, signer: Signer): Promise<Wish | undefined> {
  const only = { keyManagementAlgorithms: ['dir'], contentEncryptionAlgorithms: ['A256GCM'] };
  return jwtDecrypt<{ wish: Wish }>(token, keyOf(signer), only).then(
    ({ payload }) => payload.wish,
    () => undefined,
  );
}
