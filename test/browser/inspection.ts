import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';

/** Something that is fading in has less contrast than it will have. */
async function transitionsEnded(page: Page): Promise<void> {
  await page.evaluate(`Promise.allSettled(
    document.getAnimations()
      .filter(({ effect }) => effect.getComputedTiming().endTime < 1000)
      .map(({ finished }) => finished)
  ).then(() => {})`);
}

/** Fails on what axe calls serious or critical. */
export async function expectAccessible(page: Page): Promise<void> {
  await transitionsEnded(page);
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ preload: false }).analyze();
  const grave = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
  expect(grave).toEqual([]);
}

/** Saves a screenshot, if ROOMLOG_TEST_SHOTS names a folder for it. */
export async function shoot(page: Page, name: string): Promise<void> {
  const folder = process.env.ROOMLOG_TEST_SHOTS;
  if (!folder) return;
  await transitionsEnded(page);
  await page.screenshot({ path: join(folder, `${name}.png`), caret: 'initial' });
}
