import { MAX_SUBSCRIPTIONS, type FinalOutcome, type RequestOf, type Subscription } from '@roomlog/contracts';
import type { Directory } from '../directory/directory.js';
import { accept, refuse, type Context } from '../outcome.js';
import type { Mailroom } from './mailroom.js';

type Revision = RequestOf<'ChangeSubscription' | 'SwitchChannel' | 'RenewWebhookSecret' | 'Unsubscribe'>;

export function subscribe(
  { counts }: Mailroom,
  { users }: Directory,
  { userId, channels, after }: RequestOf<'Subscribe'>,
  home: string,
  { number, value }: Context,
): FinalOutcome {
  const user = users.get(userId);
  if (!user || user.retired) return refuse({ reason: user ? 'retired' : 'not-found', subject: 'user', id: userId });
  if ((counts.get(userId) ?? 0) >= MAX_SUBSCRIPTIONS) return refuse({ reason: 'too-many-subscriptions' });
  return accept({
    type: 'Subscribed',
    subscription: {
      id: `sub-${number}`,
      userId,
      version: 1,
      channels: [...new Set(channels)],
      home,
      value,
      after,
      secret: 1,
    },
  });
}

export function revise({ subscriptions }: Mailroom, request: Revision, { value }: Context): FinalOutcome {
  const old = subscriptions.get(request.subscriptionId);
  if (!old) return refuse({ reason: 'not-found', subject: 'subscription', id: request.subscriptionId });
  if (request.type === 'ChangeSubscription' && (request.ifVersion ?? old.version) !== old.version)
    return refuse({ reason: 'stale-version', version: old.version });
  const subscription = { ...old, ...changesIn(request, old, value), version: old.version + 1 };
  return accept({ type: subscription.ended ? 'SubscriptionEnded' : 'SubscriptionChanged', subscription });
}

function changesIn(request: Revision, old: Subscription, value: string): Partial<Subscription> {
  switch (request.type) {
    case 'ChangeSubscription':
      return { value, channels: [...new Set(request.channels)], after: request.after ?? old.after };
    case 'SwitchChannel': {
      const others = old.channels.filter((channel) => channel !== request.channel);
      return { channels: request.on ? [...others, request.channel] : others };
    }
    case 'RenewWebhookSecret':
      return { secret: old.secret + 1 };
    case 'Unsubscribe':
      return { ended: 'removed' };
  }
}
