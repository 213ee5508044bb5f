import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Browser, BrowserContext, BrowserContextOptions } from 'playwright-core';
import { SiteClient } from '../../apps/cli/src/load/site-client.js';
import { freePort } from '../../test/kafka/broker.js';
import { env, ROOMLOG } from '../roomlog-server.js';
import { startService } from '../service.js';

/** A site that folds a million bookings afresh takes minutes on a small machine. */
const PATIENCE_MILLISECONDS = 15 * 60_000;

/** It stays in the folder, so that a later run can sign in there too. */
async function passwordIn(folder: string): Promise<string> {
  const file = join(folder, 'bench-password');
  await mkdir(folder, { recursive: true });
  if (!existsSync(file)) await writeFile(file, randomUUID(), { mode: 0o600 });
  return readFile(file, 'utf8');
}

/** A Roomlog on the embedded log, and its admin. */
export interface Desk extends AsyncDisposable {
  readonly site: SiteClient;
  readonly adminId: string;
  readonly token: string;
  /** Milliseconds from its launch. */
  readonly readyAfter: number;
  readonly pid: number;
  /** A browser profile in which the admin is signed in. */
  profileIn(browser: Browser, options: BrowserContextOptions): Promise<BrowserContext>;
}

export async function openDesk(dataFolder: string, ...flags: string[]): Promise<Desk> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const args = [ROOMLOG, 'start', '--data', dataFolder, '--port', `${port}`, ...flags];
  const admin = { username: 'admin', password: await passwordIn(dataFolder) };
  const began = performance.now();
  const service = await startService(process.execPath, args, {
    env: { ...env, ROOMLOG_ADMIN_PASSWORD: admin.password },
    patience: PATIENCE_MILLISECONDS,
    isReady: async () => (await fetch(`${url}/health/ready`, { method: 'HEAD' })).ok,
  });
  const readyAfter = performance.now() - began;
  const site = new SiteClient([url]);
  async function close(): Promise<void> {
    await site[Symbol.asyncDispose]();
    await service[Symbol.asyncDispose]();
  }
  async function profileIn(browser: Browser, options: BrowserContextOptions): Promise<BrowserContext> {
    const profile = await browser.newContext({ baseURL: url, locale: 'en-GB', serviceWorkers: 'block', ...options });
    const headers = { 'roomlog-client': 'web' };
    await profile.request.post('/api/v1/sessions', { headers, data: admin, failOnStatusCode: true });
    return profile;
  }
  try {
    const { user, token } = await site.signIn(admin);
    return { site, adminId: user.id, token, readyAfter, pid: service.pid, profileIn, [Symbol.asyncDispose]: close };
  } catch (error) {
    await close();
    throw error;
  }
}
