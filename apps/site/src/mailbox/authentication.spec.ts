import { expect, test } from 'vitest';
import { vouchesFor } from './authentication.js';
import { imapOptionsOf } from './imap.js';

const judge = (header: string): boolean => vouchesFor(header, 'mx.hotel.example', 'kim@firm.example');

test.each([
  'mx.hotel.example; dmarc=pass (p=REJECT sp=REJECT dis=NONE) header.from=firm.example',
  'MX.Hotel.Example 1;\r\n\tdkim=pass (2048-bit key; unprotected) header.d=Firm.Example header.b="a/b=="; spf=none',
  'mx.hotel.example; dkim=fail header.d=firm.example; dkim = pass header.i=@firm.example',
  'mx.hotel.example; spf=pass (a (nested) remark) smtp.mailfrom="odd;name"@firm.example',
  'mx.hotel.example; spf=pass smtp.mailfrom=SRS0=ab=cd@firm.example',
])('believes %j', (header) => {
  expect(judge(header)).toBe(true);
});

test.each([
  '',
  'mx.hotel.example; none',
  'mx.hotel.example.other.example; dmarc=pass header.from=firm.example',
  'dmarc=pass header.from=firm.example',
  'mx.hotel.example; dmarc=pass',
  'mx.hotel.example; dmarc=fail header.from=firm.example; spf=softfail smtp.mailfrom=firm.example',
  'mx.hotel.example; dkim=pass header.d=notfirm.example header.i=@firm.example; dmarc=none header.from=firm.example',
  'mx.hotel.example; spf=pass smtp.helo=firm.example smtp.mailfrom=kim@other.example',
  'mx.hotel.example; spf=pass smtp.mailfrom="kim@firm.example "@other.example',
  'mx.hotel.example; spf=fail smtp.mailfrom="x; dmarc=pass header.from=firm.example ;"@other.example',
  'mx.hotel.example; spf=fail (x\\); dmarc=pass header.from=firm.example ;) smtp.mailfrom=other.example',
  'mx.hotel.example; spf=fail (x); dmarc=pass header.from=firm.example ;) smtp.mailfrom=other.example',
])('does not believe %j', (header) => {
  expect(judge(header)).toBe(false);
});

test('sends the password only over verified TLS, unless the server is on this machine', () => {
  const optionsFor = (imapUrl: string) => imapOptionsOf({ imapUrl, password: 'secret', authservId: 'mx' });
  const verified = { tls: { rejectUnauthorized: true } };

  expect(optionsFor('imaps://rooms@mail.example')).toMatchObject({ ...verified, secure: true, port: 993 });
  expect(optionsFor('imap://rooms@127.0.0.1.example')).toMatchObject({ ...verified, doSTARTTLS: true, port: 143 });
  expect(optionsFor('imap://rooms@[::1]')).toMatchObject({ doSTARTTLS: undefined, tls: { rejectUnauthorized: false } });
});
