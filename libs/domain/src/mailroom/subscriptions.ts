import {
  MAX_PATTERNS,
  MAX_SUBSCRIPTIONS,
  type FinalOutcome,
  type RequestOf,
  type Subscription,
} from '@roomlog/contracts';
import type { Directory } from '../directory/directory.js';
import { accept, refuse, type Context } from '../outcome.js';
import { countWith, type Mailroom } from './mailroom.js';

type Revision = RequestOf<'ChangeSubscription' | 'SwitchChannel' | 'RenewWebhookSecret' | 'Unsubscribe'>;

export function subscribe(
  mailroom: Mailroom,
  { users }: Directory,
  { userId, channels, isPattern, after }: RequestOf<'Subscribe'>,
  home: string,
  { number, value }: Context,
): FinalOutcome {
  const user = users.get(userId);
  if (!user || user.retired) return refuse({ reason: user ? 'retired' : 'not-found', subject: 'user', id: userId });
  const subscription = {
    id: `sub-${number}`,
    userId,
    version: 1,
    channels: [...new Set(channels)],
    isPattern,
    home,
    value,
    after,
    secret: 1,
  };
  return withinLimits(mailroom, 'Subscribed', subscription);
}

export function revise(mailroom: Mailroom, request: Revision, { value }: Context): FinalOutcome {
  const old = mailroom.subscriptions.get(request.subscriptionId);
  if (!old) return refuse({ reason: 'not-found', subject: 'subscription', id: request.subscriptionId });
  if (request.type === 'ChangeSubscription' && (request.ifVersion ?? old.version) !== old.version)
    return refuse({ reason: 'stale-version', version: old.version });
  const subscription = { ...old, ...changesIn(request, old, value), version: old.version + 1 };
  return subscription.ended
    ? accept({ type: 'SubscriptionEnded', subscription })
    : withinLimits(mailroom, 'SubscriptionChanged', subscription);
}

function withinLimits(
  mailroom: Mailroom,
  type: 'Subscribed' | 'SubscriptionChanged',
  subscription: Subscription,
): FinalOutcome {
  const { all, patterns } = countWith(mailroom, subscription);
  if (all > MAX_SUBSCRIPTIONS || patterns > MAX_PATTERNS) return refuse({ reason: 'too-many-subscriptions' });
  return accept({ type, subscription });
}

function changesIn(request: Revision, old: Subscription, value: string): Partial<Subscription> {
  switch (request.type) {
    case 'ChangeSubscription':
      return {
        value,
        isPattern: request.isPattern,
        channels: [...new Set(request.channels)],
        after: request.after ?? old.after,
      };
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
