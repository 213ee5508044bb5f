import type { InboxItem, Page as Listing, SubscriptionView } from '@roomlog/contracts';
import type { Locator, Page } from 'playwright-core';
import type { Agent } from '../system/site-handle.js';

async function itemsAt<Item>(agent: Agent, path: string): Promise<Item[]> {
  return ((await agent.get(path).expect(200)).body as Listing<Item>).items;
}

export const subscriptionsOf = ({ agent }: { agent: Agent }) => itemsAt<SubscriptionView>(agent, '/subscriptions');
export const inboxOf = ({ agent }: { agent: Agent }) => itemsAt<InboxItem>(agent, '/inbox');

export async function pick(page: Page, input: Locator, option: string): Promise<void> {
  await input.click();
  await page.getByRole('option', { name: option, exact: true }).click();
}

/** Adds a row to the builder's conditions, and gives it. */
export async function addCondition(page: Page, field: string): Promise<Locator> {
  const conditions = page.getByRole('group', { name: 'Only if', exact: true });
  await conditions.getByRole('button', { name: 'Add a condition' }).click();
  const row = conditions.getByRole('group').last();
  await row.getByLabel('Field').selectOption({ label: field });
  return row;
}
