import { expect, test } from 'vitest';
import { failureOf, smtpOptionsOf } from './smtp.js';

test.for(['mail.example', '10.0.0.1', '127.0.0.1.example', 'localhost.example', '[fd00::1]'])(
  'a password goes to %s only over TLS that is checked',
  (host) => {
    expect(smtpOptionsOf(`smtp://desk:secret@${host}?ignoreTLS=true`)).toMatchObject({
      requireTLS: true,
      tls: { rejectUnauthorized: true },
    });
  },
);

test.for(['localhost', '127.0.0.1', '[::1]'])('%s needs no TLS', (host) => {
  expect(smtpOptionsOf(`smtp://desk:secret@${host}:25`)).toMatchObject({ requireTLS: false, port: 25 });
});

test('smtps has its own port, and a login is decoded', () => {
  expect(smtpOptionsOf('smtps://desk%40hotel.example:a%2Fb@mail.example')).toMatchObject({
    secure: true,
    port: 465,
    auth: { user: 'desk@hotel.example', pass: 'a/b' },
  });
});

test.for([
  [{ command: 'RCPT TO', responseCode: 550 }, 'refused', true],
  [{ command: 'DATA', responseCode: 554 }, 'refused', true],
  [{ command: 'RCPT TO', responseCode: 451 }, 'refused', false],
  [{ command: 'RCPT TO', responseCode: 530 }, 'refused', false],
  [{ command: 'MAIL FROM', responseCode: 553 }, 'refused', false],
  [{ command: 'AUTH PLAIN', responseCode: 535 }, 'refused', false],
  [{ code: 'ETLS', responseCode: 502 }, 'tls', false],
  [{ code: 'ESOCKET', originalCode: 'DEPTH_ZERO_SELF_SIGNED_CERT' }, 'tls', false],
  [{ code: 'ESOCKET', originalCode: 'ECONNREFUSED' }, 'unreachable', false],
  [{ code: 'ETIMEDOUT' }, 'timeout', false],
] as const)('%o is %s, and final: %s', ([fields, code, isFinal]) => {
  const { fault, final = false } = failureOf(Object.assign(new Error(), fields));

  expect([fault.code, final]).toEqual([code, isFinal]);
});
