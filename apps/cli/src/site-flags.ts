import { InvalidArgumentError, type Command } from 'commander';
import { flag, UsageError } from './flags.js';

/** Of a command that works through a site's API: where, and as whom. */
export interface SiteFlags {
  readonly url: string;
  readonly token?: string;
  readonly username: string;
  readonly password?: string;
}

function origin(text: string): string {
  if (/^https?:\/\//.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw new InvalidArgumentError("A site's URL looks like http://127.0.0.1:3000.");
}

export function withSiteFlags(command: Command): Command {
  return command
    .addOption(flag('--url <url>', 'a site').argParser(origin).default('http://127.0.0.1:3000'))
    .addOption(flag('--token <token>', "a session's token or an API key, best given as a variable"))
    .addOption(flag('--username <name>', 'who signs in, if there is no token').default('admin'))
    .addOption(flag('--password <password>', "that user's password; by default, ROOMLOG_ADMIN_PASSWORD"));
}

export async function tokenOf(flags: SiteFlags): Promise<string> {
  const { url, token, username, password = process.env.ROOMLOG_ADMIN_PASSWORD } = flags;
  if (token) return token;
  if (!password)
    throw new UsageError(
      `give a token or an API key in ROOMLOG_TOKEN, or the password of ${username} in ROOMLOG_PASSWORD`,
    );
  // Only now, or every site would carry its HTTP client.
  const { SiteClient } = await import('./load/site-client.js');
  await using site = new SiteClient([url]);
  return (await site.signIn({ username, password })).token;
}
