import { Logger } from '@nestjs/common';
import { startAggregator } from '@roomlog/aggregator';
import { startSite } from '@roomlog/site';
import supertest from 'supertest';
import { expect, onTestFinished, test, vi } from 'vitest';
import { behaving, scratchLog } from '../../libs/log/src/embedded/testing/scratch-log.js';
import { closedAfterTest, scratchFolder } from '../../libs/sqlite/src/testing/scratch.js';

Logger.overrideLogger(false);

test('a site that cannot reach the log ends its streams, and takes none until it can', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const dataFolder = scratchFolder();
  const real = await scratchLog(dataFolder);
  let cut = false;
  const log = behaving(real, { bounds: (topic) => (cut ? Promise.reject(new Error('no route')) : real.bounds(topic)) });
  closedAfterTest(await startAggregator({ log: real, dataFolder }));
  const password = 'password-of-the-admin';
  const settings = {
    log,
    name: 'lobby',
    dataFolder,
    host: '127.0.0.1',
    port: 0,
    adminPassword: password,
    patience: 2000,
  };
  const site = closedAfterTest(await startSite(settings));
  await site.open();
  const { token } = (await supertest(site.url).post('/api/v1/sessions').send({ username: 'admin', password })).body;
  const listen = () => fetch(`${site.url}/api/v1/stream`, { headers: { authorization: `Bearer ${token}` } });
  const stream = await listen();

  cut = true;
  vi.advanceTimersByTime(15_000);

  await stream.text();
  expect(await (await listen()).json()).toMatchObject({ status: 503, code: 'site-behind' });
  cut = false;
  const again = await listen();
  expect(again.status).toBe(200);
  await again.body?.cancel();
  vi.useRealTimers();
});
