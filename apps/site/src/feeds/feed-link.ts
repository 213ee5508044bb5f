import type { Feed } from '@roomlog/contracts';
import type { DirectoryView } from '../directory/directory-view.js';
import { isSameSecret } from '../directory/secrets.js';
import { API_PREFIX } from '../http/problem.js';

type Signer = Pick<DirectoryView, 'derive'>;

/** Bound to all of the feed: after a restore from an older backup, its id is given out again. */
function secretOf({ id, ownerId, kind, subjectId, sight, createdAt }: Feed, signer: Signer): string {
  const subject = [id, ownerId, kind, subjectId, sight, createdAt].join(' ');
  return signer.derive('feed', subject).subarray(0, 20).toString('hex');
}

export const pathOf = (feed: Feed, signer: Signer): string =>
  `/${API_PREFIX}/feeds/${feed.id}/${secretOf(feed, signer)}/calendar.ics`;

export function opens(secret: string, feed: Feed, signer: Signer): boolean {
  return isSameSecret(secret, secretOf(feed, signer));
}
