import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MailServer } from '../../../../test/system/mail-server.js';
import { SEND_LIMIT } from '../deliveries/transport.js';
import type { SiteSettings } from '../site-settings.js';
import { Mailer } from './mailer.js';
import { aNotice, aParcel, directory } from './testing/parcels.js';

function mailerAt(smtpUrl?: string): Mailer {
  const mail = smtpUrl && { smtpUrl, from: 'rooms@hotel.example', publicUrl: 'https://rooms.example' };
  const mailer = new Mailer({ mail } as SiteSettings, directory);
  onTestFinished(() => mailer.close());
  return mailer;
}

test('without a server, mail waits', async () => {
  expect(await mailerAt().send(aParcel())).toEqual({ fault: { code: 'not-set-up' } });
});

test.for([
  ['RCPT', 550, true],
  ['DATA', 554, true],
  ['RCPT', 450, false],
  ['DATA', 451, false],
] as const)('%s answered with %i is final: %s', async ([at, status, final]) => {
  await using server = await MailServer.start();
  server.refuse(aParcel().address, status, at);

  expect(await mailerAt(server.url).send(aParcel())).toEqual({ fault: { code: 'refused', status }, final });
});

test('a wrong password and a broken handshake can be tried again', async () => {
  await using server = await MailServer.start({ user: 'desk', password: 'right' });

  expect(await mailerAt(server.url.replace('//', '//desk:wrong@')).send(aParcel())).toEqual({
    fault: { code: 'refused', status: 535 },
    final: false,
  });
  expect(await mailerAt(server.url.replace('smtp', 'smtps')).send(aParcel())).toEqual({ fault: { code: 'tls' } });
});

test.for(['the limit', 'closing'])('a send to a silent server is ended by %s', async (by) => {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void (server.close(), vi.useRealTimers()));
  const mailer = mailerAt(`smtp://127.0.0.1:${(server.address() as AddressInfo).port}`);
  const sending = mailer.send(aParcel());
  await once(server, 'connection');

  if (by === 'closing') await mailer.close();
  else vi.advanceTimersByTime(SEND_LIMIT);

  expect(await sending).toEqual({ fault: { code: 'timeout' } });
});

test.for([
  '<img src=x onerror=alert(1)> & "Söhne"',
  '=?UTF-8?Q?Hi=0D=0ABcc:_eve@evil.example?=',
  'Eve" <eve@evil.example>, "Ann',
])('%s stays text', async (text) => {
  await using server = await MailServer.start();
  const parcel = aParcel([aNotice({ title: text })], {}, { recipient: { name: text, isCustomer: true } });

  await mailerAt(server.url).send(parcel);

  expect(server.mails).toMatchObject([
    {
      recipient: parcel.address,
      to: { value: [{ address: parcel.address }] },
      subject: expect.stringContaining(text),
      text: expect.stringContaining(`Dear ${text},`),
      html: expect.not.stringMatching(/<img|<eve/),
    },
  ]);
});
