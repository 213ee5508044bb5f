import { isIP } from 'node:net';
import { optionalEmail } from '@roomlog/contracts';
import type { MailSettings, SiteSettings } from '@roomlog/site';
import { InvalidArgumentError, type Command } from 'commander';
import { flag, UsageError, wholeNumber } from '../flags.js';
import { parseOrigin } from './site-urls.js';

export interface DeliveryFlags {
  readonly smtpUrl?: string;
  readonly mailFrom?: string;
  readonly publicUrl?: string;
  readonly siteUrls?: string[];
  readonly webhookAllow?: string[];
  readonly takeoverSeconds?: number;
}

export function addDeliveryFlags(command: Command): Command {
  const options = [
    // It has no parser, because Commander would print a value that it refuses.
    flag('--smtp-url <url>', 'the mail server, as smtp://USER:PASSWORD@HOST:PORT or smtps://…'),
    flag('--mail-from <address>', "the sender of mail; without a name, it goes by each hotel's").argParser(parseSender),
    flag('--public-url <origin>', 'for links in mail (default: the first of --site-urls)').argParser(parseOrigin),
    flag('--webhook-allow <ranges>', 'private addresses that webhooks may reach, as CIDR[,CIDR]').argParser(
      parseRanges,
    ),
    flag(
      '--takeover-seconds <n>',
      'step in for a site that neglects its notifications so long (default: 30)',
    ).argParser(wholeNumber(1, 86_400)),
  ];
  for (const option of options) command.addOption(option);
  return command;
}

export function deliverySettingsOf(
  flags: DeliveryFlags,
): Pick<SiteSettings, 'mail' | 'publicUrl' | 'webhooks' | 'takeover'> {
  const { webhookAllow: allow, takeoverSeconds, publicUrl = flags.siteUrls?.[0] } = flags;
  return {
    mail: mailSettingsOf(flags, publicUrl),
    publicUrl,
    webhooks: { allow },
    takeover: takeoverSeconds && takeoverSeconds * 1000,
  };
}

function mailSettingsOf(flags: DeliveryFlags, publicUrl: string | undefined): MailSettings | undefined {
  const { smtpUrl, mailFrom: from } = flags;
  if (smtpUrl === undefined) {
    if (from) throw new UsageError('--mail-from needs --smtp-url');
    return undefined;
  }
  checkSmtpUrl(smtpUrl);
  if (!from) throw new UsageError('--smtp-url needs --mail-from, the address that mail comes from');
  if (!publicUrl) throw new UsageError('--smtp-url needs --public-url or --site-urls, for the links in mail');
  return { smtpUrl, from, publicUrl };
}

function checkSmtpUrl(text: string): void {
  const url = URL.parse(text);
  if (!url || !/^smtps?:\/\/([^/]+@)?([\w.-]+|\[[\da-f:]+\])(:\d+)?\/?$/.test(url.href)) {
    throw new UsageError(
      '--smtp-url must be smtp://USER:PASSWORD@HOST:PORT or smtps://…, with nothing after the port, ' +
        'and with any of / ? # % in the user or the password percent-encoded',
    );
  }
  if (!url.username !== !url.password) throw new UsageError('--smtp-url must have a user and a password, or neither');
  try {
    decodeURIComponent(`${url.username}:${url.password}`);
  } catch {
    throw new UsageError('in --smtp-url, write a % in the user or the password as %25');
  }
}

function parseSender(text: string): string {
  const [, name, address = text.trim()] = /^\s*"?([^"\\<>\p{Cc}]*?)"?\s*<(.*)>\s*$/u.exec(text) ?? [];
  const bare = optionalEmail.safeParse(address).data;
  if (bare) return name ? `"${name}" <${bare}>` : bare;
  throw new InvalidArgumentError('It must be rooms@example.com, or "Example Hotels <rooms@example.com>".');
}

function parseRanges(list: string): string[] {
  return list.split(',').map((text) => {
    const [, address = '', bits] = /^\s*([\da-f.:]+)(?:\/(\d{1,3}))?\s*$/i.exec(text) ?? [];
    const most = isIP(address) === 4 ? 32 : 128;
    if (isIP(address) && Number(bits ?? most) <= most) return `${address}/${Number(bits ?? most)}`;
    throw new InvalidArgumentError('It must be IP addresses or ranges with commas between them, such as 10.1.0.0/16.');
  });
}
