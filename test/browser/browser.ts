import type { BrowserContext, Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import type { SiteHandle } from '../system/site-handle.js';
import { ADMIN_PASSWORD } from '../system/start-system.js';
import { sharedBrowser } from './chromium.js';

export { noBrowser } from './chromium.js';
export { expectAccessible, shoot } from './inspection.js';

const VIEWPORTS = {
  desk: { viewport: { width: 1440, height: 900 } },
  tablet: { viewport: { width: 820, height: 1180 }, hasTouch: true },
  phone: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
};

export interface PageOptions {
  /** The admin by default; what `system.addUser` gives fits. With null, nobody is signed in. */
  readonly user?: { readonly username: string; readonly password: string } | null;
  readonly viewport?: keyof typeof VIEWPORTS;
  /** By default one that no hotel has, at an odd offset, so that a time in the browser's zone stands out. */
  readonly timeZone?: string;
  readonly locale?: string;
  readonly colourScheme?: 'light' | 'dark';
  readonly serviceWorkers?: boolean;
}

export const ADMIN = { username: 'admin', password: ADMIN_PASSWORD };

/**
 * Opens a path at a site, signed in, in a browser profile of its own that closes when the test ends. An uncaught
 * error or a breach of the content security policy fails the test.
 */
export async function openPage(site: SiteHandle, path = '/', options: PageOptions = {}): Promise<Page> {
  const { user = ADMIN, viewport = 'desk', timeZone = 'Pacific/Marquesas', locale = 'en-GB' } = options;
  const browser = await sharedBrowser();
  const context = await browser.newContext({
    ...VIEWPORTS[viewport],
    baseURL: site.url,
    timezoneId: timeZone,
    locale,
    colorScheme: options.colourScheme ?? 'light',
    reducedMotion: 'reduce',
    serviceWorkers: options.serviceWorkers ? 'allow' : 'block',
  });
  context.setDefaultTimeout(20_000);
  const faults = await watchForFaults(context);
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  if (user) await signIn(context, user);
  const page = await context.newPage();
  await page.goto(path);
  return page;
}

async function signIn(context: BrowserContext, { username, password }: typeof ADMIN): Promise<void> {
  await context.request.post('/api/v1/sessions', {
    headers: { 'roomlog-client': 'web' },
    data: { username, password },
    failOnStatusCode: true,
  });
}

async function watchForFaults(context: BrowserContext): Promise<string[]> {
  const faults: string[] = [];
  context.on('weberror', (fault) => faults.push(fault.error().stack || fault.error().message));
  await context.exposeFunction('reportFault', (fault: string) => void faults.push(fault));
  await context.addInitScript(`addEventListener('securitypolicyviolation', (event) =>
    reportFault([event.effectiveDirective, 'refused', event.blockedURI, 'in', event.sourceFile].join(' ')))`);
  return faults;
}
