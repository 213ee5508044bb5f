import type { CommandRecord } from '@roomlog/contracts';
import type { LogClient } from '@roomlog/log';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { behaving } from '../../libs/log/src/embedded/testing/scratch-log.js';
import { System } from '../system/start-system.js';
import { hours } from '../system/times.js';
import { queued, queueOf } from './cut-off-site.js';
import { askFor } from './hotel-chain.js';

let faults: Partial<LogClient> = {};
const refuse = () => Promise.reject(new Error('no route'));
const log = (): LogClient =>
  behaving(system.log, {
    append: (...args) => (faults.append ?? system.log.append.bind(system.log))(...args),
    bounds: (topic) => faults.bounds?.(topic) ?? system.log.bounds(topic),
    ping: () => faults.ping?.() ?? Promise.resolve(false),
  });
const system: System = new System({ partitions: 2, settings: () => ({ log: log(), silence: 200, patience: 2000 }) });
const [site] = system.sites;
const isCutOff = async (): Promise<boolean> => (await site.root.get('/health/ready')).body.cutOff;

beforeAll(async () => {
  await system.start();
  await system.addHotel('berlin', ['alder']);
});
afterEach(() => {
  faults = {};
  return site.reconnect();
});
afterAll(() => system[Symbol.asyncDispose]());

test('brokers that answer are given time to elect a leader, though not for ever', async () => {
  let pings = 0;
  faults = { bounds: refuse, ping: () => Promise.resolve(++pings > 0) };

  await expect.poll(isCutOff).toBe(true);

  expect(pings).toBeGreaterThan(20);
});

test('a retry of what was left undecided is queued as sent, so it cannot be withdrawn', async () => {
  faults = { append: refuse };
  const ask = () => askFor(site.admin, hours(12, 13)).set('Idempotency-Key', 'undecided');
  expect((await ask()).body.status).toBe('undecided');
  faults = { append: refuse, bounds: refuse };
  await expect.poll(isCutOff).toBe(true);

  const { requestId } = await queued(ask());

  expect(await queueOf(site.admin)).toMatchObject([{ id: requestId, withdrawable: false }]);
  faults = {};
  await site.reconnect();
  await ask().expect(201);
  await site.admin.delete(`/queue/${requestId}`).expect(200);
});

test('new requests go behind the queue, and one that a stop interrupts is decided once', async () => {
  faults = { bounds: refuse, append: refuse };
  await expect.poll(isCutOff).toBe(true);
  const first = await queued(askFor(site.admin, { ...hours(9, 10), title: 'First' }));
  const held: Parameters<LogClient['append']>[] = [];
  faults = {
    append(...args) {
      if (!args[2].some(({ value }) => (JSON.parse(value) as CommandRecord).id === first.requestId))
        return system.log.append(...args);
      held.push(args);
      return new Promise(() => {});
    },
  };
  await expect.poll(() => held.length).toBe(1);

  await queued(askFor(site.admin, { ...hours(9, 10), title: 'Second' }));
  await site.admin.post(`/queue/${first.requestId}/withdraw`).expect(409);
  await site.service.stop();
  faults = {};
  await site.service.start();
  await site.reconnect();
  await system.log.append(...held[0]!);

  expect(await queueOf(site.admin)).toMatchObject([
    { title: 'First', status: 'confirmed' },
    { title: 'Second', status: 'lost' },
  ]);
  const outcomes = async () =>
    (await system.decisions()).flatMap(({ command, outcome }) =>
      command?.id === first.requestId ? outcome.status : [],
    );
  await expect.poll(outcomes).toEqual(['accepted', 'duplicate']);
});
