import { randomUUID } from 'node:crypto';
import type { Browser, BrowserContext, BrowserContextOptions } from 'playwright-core';
import { SiteClient } from '../../apps/cli/src/load/site-client.js';
import { freePort } from '../../test/kafka/broker.js';
import { ROOMLOG } from '../roomlog-server.js';
import { startService } from '../service.js';

/** A site that folds a million bookings afresh takes minutes on a small machine. */
const PATIENCE_MILLISECONDS = 15 * 60_000;

const ADMIN = { username: 'admin', password: randomUUID() };

/** The caller's own ROOMLOG_* variables could point a run at a real log. */
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('ROOMLOG_'))),
  ROOMLOG_ADMIN_PASSWORD: ADMIN.password,
};

/** A Roomlog on the embedded log, and its admin. */
export interface Desk extends AsyncDisposable {
  readonly site: SiteClient;
  readonly adminId: string;
  /** A browser profile in which the admin is signed in. */
  profileIn(browser: Browser, options: BrowserContextOptions): Promise<BrowserContext>;
}

export async function openDesk(dataFolder: string, ...flags: string[]): Promise<Desk> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const args = [ROOMLOG, 'start', '--data', dataFolder, '--port', `${port}`, ...flags];
  const service = await startService(process.execPath, args, {
    env,
    patience: PATIENCE_MILLISECONDS,
    isReady: async () => (await fetch(`${url}/health/ready`, { method: 'HEAD' })).ok,
  });
  const site = new SiteClient([url]);
  async function close(): Promise<void> {
    await site[Symbol.asyncDispose]();
    await service[Symbol.asyncDispose]();
  }
  async function profileIn(browser: Browser, options: BrowserContextOptions): Promise<BrowserContext> {
    const profile = await browser.newContext({ baseURL: url, locale: 'en-GB', serviceWorkers: 'block', ...options });
    const headers = { 'roomlog-client': 'web' };
    await profile.request.post('/api/v1/sessions', { headers, data: ADMIN, failOnStatusCode: true });
    return profile;
  }
  try {
    const { user } = await site.signIn(ADMIN);
    return { site, adminId: user.id, profileIn, [Symbol.asyncDispose]: close };
  } catch (error) {
    await close();
    throw error;
  }
}
