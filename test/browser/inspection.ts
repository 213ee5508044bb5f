import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';

const builder = createRequire(import.meta.url).resolve('@axe-core/playwright');
const AXE = readFileSync(createRequire(builder).resolve('axe-core/axe.min.js'), 'utf8');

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
  // The builder would send the page its megabyte of source twice for each check.
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(`${AXE};undefined`);
  const { violations } = await new AxeBuilder({ page, axeSource: 'undefined' })
    .setLegacyMode()
    .options({ preload: false, resultTypes: ['violations'] })
    .analyze();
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
