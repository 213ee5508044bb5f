import type { SubscriptionTerms } from '@roomlog/contracts';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { read } from '../api/queries.js';
import { subscriptionTitle, useNames } from '../subscriptions/describe.js';

export function SubscriptionTitle({ terms }: { terms: SubscriptionTerms }): ReactNode {
  return subscriptionTitle(terms, useNames());
}

/** Where only its id is known. */
export function SubscriptionName({ id }: { id: string }): ReactNode {
  const { data, isPending } = useQuery(read('GET /subscriptions/{id}', { id }));
  if (data) return <SubscriptionTitle terms={data} />;
  return isPending ? '…' : t('A subscription');
}
