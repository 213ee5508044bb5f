import type { SubscriptionView } from '@roomlog/contracts';
import type { DirectoryView } from '../directory/directory-view.js';
import type { Subscribed } from './subscriptions.js';
import { webhookSecretOf } from './webhook-secret.js';

export function viewOfSubscription(subscribed: Subscribed, directory: DirectoryView): SubscriptionView {
  const { id, version, terms, channels, home, ended } = subscribed;
  const webhookSecret = terms.webhookUrl && webhookSecretOf(subscribed, directory);
  return { id, version, ...terms, channels, home, webhookSecret, ended };
}
