import { Command } from 'commander';
import { expect, test } from 'vitest';
import { addMailboxFlags, mailboxSettingsOf, type MailboxFlags } from './mailbox-flags.js';

const flags = {
  roomAddress: 'rooms+{room}@example.com',
  imapUrl: 'imaps://rooms%40example.com@mail.example.com/Rooms',
  imapPassword: 'hunter2',
  mailAuthservId: 'mx.example.com',
  smtpUrl: 'smtp://localhost',
};

test('a site may show the addresses without reading the mailbox', () => {
  expect(mailboxSettingsOf({ roomAddress: flags.roomAddress })).toEqual({ roomAddress: flags.roomAddress });
  expect(mailboxSettingsOf(flags).mailbox).toEqual({
    imapUrl: flags.imapUrl,
    password: 'hunter2',
    authservId: 'mx.example.com',
  });
});

test.each<[MailboxFlags, string]>([
  [{ mailAuthservId: undefined }, 'needs --mail-authserv-id'],
  [{ roomAddress: undefined }, 'needs --room-address'],
  [{ smtpUrl: undefined }, 'needs --smtp-url'],
  [{ imapPassword: undefined }, 'give the password'],
  [{ imapUrl: 'https://rooms:hunter2@example.com' }, 'must be imaps://'],
  [{ imapUrl: 'imap://rooms@example.com?tls=false' }, 'must be imaps://'],
])('refuses %j, without showing the password', (change, message) => {
  const start = (): unknown => mailboxSettingsOf({ ...flags, ...change });
  expect(start).toThrow(message);
  expect(start).not.toThrow('hunter2');
});

test('the pattern must have a place for the room', () => {
  const command = addMailboxFlags(new Command().exitOverride().configureOutput({ writeErr: () => {} }));
  const parse = (pattern: string): unknown => command.parse(['--room-address', pattern], { from: 'user' }).opts();

  expect(parse('{room}@rooms.example.com')).toEqual({ roomAddress: '{room}@rooms.example.com' });
  expect(() => parse('rooms@example.com')).toThrow('{room} before the @');
});
