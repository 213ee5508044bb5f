import type { Subscription } from '@roomlog/contracts';
import type { DirectoryView } from '../directory/directory-view.js';

export function webhookSecretOf({ id, secret }: Subscription, directory: DirectoryView): string {
  return `whsec_${directory.derive('webhook', `${id} ${secret}`).toString('base64')}`;
}
