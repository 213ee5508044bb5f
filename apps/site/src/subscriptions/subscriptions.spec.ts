import { LOSS_NOTE, type Subscription } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import type { Store } from '../replica/store.js';
import { PersonalValues } from '../replica/personal-values.js';
import type { Replica } from '../replica/replica.js';
import { Subscriptions } from './subscriptions.js';

test('a subscription whose terms are lost notifies nobody, rather than of everything', async () => {
  const store = {} as Store;
  const subscriptions = new Subscriptions({ project() {} } as unknown as Replica, store, new PersonalValues(store));
  const subscription = { id: 'one', value: '0-1-7', channels: ['inbox'] } as unknown as Subscription;
  const holding = (value: string) =>
    subscriptions.withTerms([subscription], { id: '0-1-7', about: 'one', value: Buffer.from(value) });

  expect(await holding('{"v":1,"personal":{"subscription":{}}}')).toMatchObject([{ channels: ['inbox'] }]);
  expect(await holding(LOSS_NOTE)).toMatchObject([{ channels: [] }]);
});
