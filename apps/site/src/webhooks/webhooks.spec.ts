import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { LOOPBACK, WebhookReceiver } from '../../../../test/system/webhook-receiver.js';
import { SEND_LIMIT, type Parcel } from '../deliveries/transport.js';
import { aParcel, directory } from '../mail/testing/parcels.js';
import type { SiteSettings, WebhookSettings } from '../site-settings.js';
import { AddressGuard } from './address-guard.js';
import { Webhooks } from './webhooks.js';

const receiver = await WebhookReceiver.start();
afterAll(() => receiver[Symbol.asyncDispose]());

function open(settings: WebhookSettings = LOOPBACK) {
  const resolve = () => Promise.reject(new Error('no such name'));
  const webhooks = new Webhooks({ webhooks: { resolve, ...settings } } as SiteSettings, directory);
  onTestFinished(() => webhooks.close());
  const subscription = { id: 'sub-1', secret: 1 } as Parcel['subscription'];
  const send = (address: string) => webhooks.send({ ...aParcel(), address, subscription });
  return { send, close: () => webhooks.close() };
}

test.for(['127.0.0.1', '2130706433', '0177.1', '[::ffff:127.0.0.1]', 'inner.test'])(
  'by default %s is refused for good',
  async (host) => {
    const { send } = open({ resolve: async () => [{ address: '127.0.0.1', family: 4 }] });

    const failure = await send(`http://${host}:${receiver.port}/inside`);

    expect(failure).toEqual({ fault: { code: 'address-not-allowed' }, final: true });
    expect(receiver.at('/inside')).toEqual([]);
  },
);

test('a name is looked up once, and only its allowed addresses are tried', async () => {
  const [inner, allowed] = [
    { address: '127.0.0.2', family: 4 },
    { address: '127.0.0.1', family: 4 },
  ];
  const settings = { ...LOOPBACK, resolve: vi.fn(async () => [inner, allowed]) };

  expect(await open(settings).send(`http://both.test:${receiver.port}/both`)).toBeUndefined();
  expect(settings.resolve).toHaveBeenCalledOnce();
  expect(await new AddressGuard(settings).addressesOf('both.test')).toEqual([allowed]);
});

test('a redirect is not followed', async () => {
  receiver.answer('/moved', (_, response) => void response.writeHead(307, { location: receiver.url('/new') }).end());

  expect(await open().send(receiver.url('/moved'))).toEqual({ fault: { code: 'refused', status: 307 }, final: false });
  expect(receiver.at('/new')).toEqual([]);
});

test('an unknown name and a broken handshake can be tried again', async () => {
  const { send } = open();

  expect(await send('http://unknown.test/')).toEqual({ fault: { code: 'unreachable' } });
  expect(await send(`https://127.0.0.1:${receiver.port}/`)).toEqual({ fault: { code: 'tls' } });
});

test('an answer without end is hung up on, and its status counts', async () => {
  const endless = new Readable({ read: () => endless.push(Buffer.alloc(16_384)) });
  receiver.answer('/endless', (_, response) => void endless.pipe(response));

  expect(await open().send(receiver.url('/endless'))).toBeUndefined();
});

test('receivers that drip or never answer hold up no other, and are cut off at the limit', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const hangUps: Promise<unknown>[] = [];
  const hang = (response: ServerResponse) => void hangUps.push(once(response, 'close'));
  receiver.answer('/silent', (_, response) => hang(response));
  receiver.answer('/drip', (_, response) => {
    hang(response);
    response.write('.');
  });
  const { send } = open();
  const [silent, dripping] = [send(receiver.url('/silent')), send(receiver.url('/drip'))];
  await Promise.all([receiver.received('/silent'), receiver.received('/drip')]);

  expect(await send(receiver.url('/quick'))).toBeUndefined();
  vi.advanceTimersByTime(SEND_LIMIT);

  expect(await silent).toEqual({ fault: { code: 'timeout' } });
  await Promise.all([dripping, ...hangUps]);
});

test('closing breaks a send off', async () => {
  receiver.answer('/closing', () => {});
  const { send, close } = open();
  const sending = send(receiver.url('/closing'));
  await receiver.received('/closing');

  await close();

  expect(await sending).toEqual({ fault: { code: 'unreachable' } });
});
