import { FIRST_USERNAME } from '@roomlog/site';
import { Command } from 'commander';
import { flag, wholeNumber } from '../flags.js';
import { addKafkaFlags, DEFAULT_DATA, openLog, type LogFlags } from '../log-flags.js';
import { parseOrigin, parseSiteUrls } from '../services/site-urls.js';

interface Flags extends LogFlags {
  readonly username: string;
  readonly publicUrl?: string;
  readonly siteUrls?: string[];
  readonly port: number;
}

async function printLink(flags: Flags): Promise<void> {
  const { username, port, publicUrl = flags.siteUrls?.[0] ?? `http://localhost:${port}` } = flags;
  const { linkWith, resetTokenFor } = await import('./reset-token.js');
  const log = await openLog(flags, { create: false });
  const token = await resetTokenFor(log, username, Date.now()).finally(() => log.close());
  console.log(`With Roomlog running, open this link within an hour to choose a new password for ${username}. It works once.

  ${linkWith(token, publicUrl)}

Or, without a browser:

  curl ${publicUrl}/api/v1/password-links/use -H 'Content-Type: application/json' \\
    -d '{"token": "${token}", "password": "NEW PASSWORD"}'`);
}

export function resetPasswordCommand(): Command {
  const command = new Command('reset-password')
    .description('print a link on which a locked-out user chooses a new password')
    .addOption(flag('--username <name>', 'whose').default(FIRST_USERNAME))
    .addOption(
      flag(
        '--public-url <origin>',
        'where the link leads (default: the first of --site-urls, or else localhost)',
      ).argParser(parseOrigin),
    )
    .addOption(flag('--site-urls <origins>', 'as the sites were started with').argParser(parseSiteUrls))
    .addOption(flag('--port <n>', 'of the site on localhost').argParser(wholeNumber(0, 65_535)).default(3000))
    .addOption(flag('--data <dir>', "the embedded log's folder").default(DEFAULT_DATA));
  return addKafkaFlags(command).action(printLink);
}
