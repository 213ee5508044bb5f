import { expect, test } from 'vitest';
import { book } from '../api/hotel-chain.js';
import { MailServer } from '../system/mail-server.js';
import { roomlog } from '../system/roomlog-process.js';
import { scratchFolder } from '../system/scratch-folder.js';
import { startSystem } from '../system/start-system.js';
import { hours } from '../system/times.js';
import { WebhookReceiver } from '../system/webhook-receiver.js';

test('the built command signs in to its mail server after STARTTLS, and reaches an allowed webhook', async () => {
  const password = 'p@ss/word';
  await using server = await MailServer.start({ user: 'desk', password });
  await using receiver = await WebhookReceiver.start();
  await using system = await startSystem({
    processes: true,
    variables: {
      ROOMLOG_SMTP_URL: server.url.replace('//', `//desk:${encodeURIComponent(password)}@`),
      ROOMLOG_MAIL_FROM: 'Oak, Elm & Co <rooms@hotel.example>',
      ROOMLOG_PUBLIC_URL: 'https://rooms.hotel.example',
      ROOMLOG_WEBHOOK_ALLOW: '127.0.0.1',
      ROOMLOG_TAKEOVER_SECONDS: '45',
    },
  });
  await system.addHotel('berlin', ['alder']);
  await system.admin
    .post('/subscriptions')
    .send({ channels: ['webhook'], webhookUrl: receiver.url() })
    .expect(201);

  await book(system.admin, { ...hours(9, 10), customer: { name: 'Grace', email: 'grace@guests.example' } });

  expect(await server.received('grace@guests.example')).toMatchObject([
    {
      overTls: true,
      user: 'desk',
      from: { value: [{ name: 'Oak, Elm & Co', address: 'rooms@hotel.example' }] },
      text: expect.stringContaining('https://rooms.hotel.example/api/v1/unsubscribe?token='),
    },
  ]);
  expect(await receiver.received('/')).toMatchObject([{ payload: { type: 'booking.confirmed' } }]);
});

test('a mistaken --smtp-url is explained, and not shown', async () => {
  const { code, stderr } = await roomlog(['start', '--data', scratchFolder(), '--smtp-url', 'desk:s3cret@127.0.0.1']);

  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(/^roomlog: --smtp-url must be .*\n$/) });
  expect(stderr).not.toContain('s3cret');
});
