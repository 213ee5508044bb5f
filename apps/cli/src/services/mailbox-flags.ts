import { optionalEmail } from '@roomlog/contracts';
import type { SiteSettings } from '@roomlog/site';
import { InvalidArgumentError, type Command } from 'commander';
import { flag, matching, UsageError } from '../flags.js';

export interface MailboxFlags {
  readonly roomAddress?: string;
  readonly imapUrl?: string;
  readonly imapPassword?: string;
  readonly mailAuthservId?: string;
  readonly smtpUrl?: string;
}

export function addMailboxFlags(command: Command): Command {
  const options = [
    flag('--room-address <pattern>', 'where rooms are invited, such as rooms+{room}@example.com').argParser(
      parsePattern,
    ),
    // These have no parser, because Commander would print a value that it refuses.
    flag('--imap-url <url>', 'the mailbox of those addresses, as imaps://USER@HOST:PORT or imap://…'),
    flag('--imap-password <password>', 'for that mailbox, unless its URL has one'),
    flag('--mail-authserv-id <name>', 'how its server signs Authentication-Results headers').argParser(
      matching(/^[\w.-]+$/, 'a name such as mx.example.com'),
    ),
  ];
  for (const option of options) command.addOption(option);
  return command;
}

export function mailboxSettingsOf(flags: MailboxFlags): Pick<SiteSettings, 'roomAddress' | 'mailbox'> {
  const { roomAddress, imapUrl, imapPassword: password, mailAuthservId: authservId } = flags;
  if (imapUrl === undefined) return { roomAddress };
  checkImapUrl(imapUrl, password);
  if (!roomAddress) throw new UsageError('--imap-url needs --room-address, such as rooms+{room}@example.com');
  if (!authservId) throw new UsageError('--imap-url needs --mail-authserv-id, or anyone could book in any name');
  if (!flags.smtpUrl) throw new UsageError('--imap-url needs --smtp-url, for the replies');
  return { roomAddress, mailbox: { imapUrl, password, authservId } };
}

function checkImapUrl(text: string, password: string | undefined): void {
  const url = URL.parse(text);
  if (!url?.username || !/^imaps?:\/\/[^/]+@([\w.-]+|\[[\da-f:]+\])(:\d+)?(\/[^?#]*)?$/.test(url.href)) {
    throw new UsageError(
      '--imap-url must be imaps://USER@HOST:PORT or imap://…, with at most a folder after the port, ' +
        'and with any of / ? # % in the user or the password percent-encoded',
    );
  }
  if (!url.password === !password) throw new UsageError('give the password in --imap-url or as --imap-password, once');
  try {
    decodeURIComponent(url.href);
  } catch {
    throw new UsageError('in --imap-url, write a % as %25');
  }
}

function parsePattern(text: string): string {
  if (/^[^{}@]*\{room\}[^{}@]*@/.test(text) && optionalEmail.safeParse(text).data === text) return text;
  throw new InvalidArgumentError('It must be an address with {room} before the @, such as rooms+{room}@example.com.');
}
