import type { Subscription, SubscriptionTerms } from '@roomlog/contracts';

export interface Subscribed extends Subscription {
  readonly terms: SubscriptionTerms;
}
