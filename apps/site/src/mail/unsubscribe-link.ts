import type { Notification } from '@roomlog/contracts';
import type { DirectoryView } from '../directory/directory-view.js';
import { isSameSecret } from '../directory/secrets.js';
import { API_PREFIX } from '../http/problem.js';

export const UNSUBSCRIBE_PATH = 'unsubscribe';

/** What a link switches: the mail of one subscription or, without one, all about the recipient's own bookings. */
export type Mailing = Pick<Notification, 'to' | 'subscriptionId'>;

type Signer = Pick<DirectoryView, 'derive'>;

/** It never expires, as a link in an old mail must still work. Ids hold no dots. */
function tokenOf({ to, subscriptionId }: Mailing, signer: Signer): string {
  const subject = `${to}.${subscriptionId ?? 'own'}`;
  return `${subject}.${signer.derive('unsubscribe', subject).subarray(0, 16).toString('hex')}`;
}

export function unsubscribeUrl(origin: string, mailing: Mailing, signer: Signer): string {
  return new URL(`/${API_PREFIX}/${UNSUBSCRIBE_PATH}?token=${tokenOf(mailing, signer)}`, origin).href;
}

/** Nothing, unless a site of this log made the token. */
export function mailingOf(token: string, signer: Signer): Mailing | undefined {
  const [to = '', what] = token.split('.');
  const mailing = { to, subscriptionId: what === 'own' ? undefined : what };
  return isSameSecret(token, tokenOf(mailing, signer)) ? mailing : undefined;
}
