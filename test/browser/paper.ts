import type { Locator, Page } from 'playwright-core';
import { shoot } from './browser.js';

/** Presses a button that prints, and gives the text that would be on paper. */
export async function printedBy(button: Locator, name: string): Promise<string> {
  const page: Page = button.page();
  await page.evaluate('window.print = () => (window.printed = true), (window.printed = false)');
  await button.click();
  await page.waitForFunction(() => 'printed' in globalThis && Reflect.get(globalThis, 'printed'));
  await page.emulateMedia({ media: 'print' });
  const text = await page.locator('body').innerText();
  await shoot(page, name);
  await page.emulateMedia({ media: 'screen' });
  await page.evaluate("dispatchEvent(new Event('afterprint'))");
  return text;
}
