import type { NewSubscription, SubscriptionView } from '@roomlog/contracts';
import { useState } from 'react';
import { useAttempt, type Attempting } from '../../api/attempt.js';
import { api } from '../../api/client.js';
import { alike, bodyOf, shownInList } from '../subscriptions.js';

interface Saving {
  id: string;
  ifMatch?: number;
  body: NewSubscription;
}

/** It refuses to overwrite what was changed elsewhere since the form was opened. */
export function useSaving(stored: SubscriptionView | undefined): Attempting<Pick<Saving, 'body'>, SubscriptionView> {
  const [opened] = useState(stored);
  // A new secret, or a new home, raises the version without touching anything that the form would overwrite.
  const base = stored && opened && alike(bodyOf(stored), bodyOf(opened)) ? stored : opened;
  const attempt = useAttempt((saving: Saving) =>
    shownInList(saving.id ? api('PUT /subscriptions/{id}', saving) : api('POST /subscriptions', saving)),
  );
  return {
    ...attempt,
    mutate: ({ body }, options) => attempt.mutate({ id: base?.id ?? '', ifMatch: base?.version, body }, options),
  };
}
