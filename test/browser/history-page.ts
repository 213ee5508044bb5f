import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';

export const titlesOn = (page: Page) => page.getByRole('main').locator('a bdi').allTextContents();
/** What can be done to the booking. Anyone can watch it. */
export const actionsOn = (page: Page) =>
  page
    .getByRole('main')
    .getByRole('button')
    .filter({ hasNotText: /^(Watch|Expect visitors)$/ })
    .allTextContents();

export const inDialog = (page: Page, name: string): Locator =>
  page.getByRole('dialog').getByRole('button', { name, exact: true });

/** A pattern for each step. */
export async function expectHistory(page: Page, steps: string[]): Promise<void> {
  await expect
    .poll(() => page.getByRole('list', { name: 'History' }).getByRole('listitem').allTextContents())
    .toEqual(steps.map((step) => expect.stringMatching(step)));
}
