import { Command } from 'commander';
import { flag, UsageError, wholeNumber } from '../flags.js';
import { addProgramLogFlags } from '../program-log.js';
import { parseSiteUrls } from '../services/site-urls.js';

interface RelayFlags {
  readonly upstream: string[];
  readonly port: number;
  readonly host: string;
  readonly username: string;
  readonly password?: string;
}

export function relayCommand(): Command {
  return addProgramLogFlags(new Command('relay'))
    .description('serve the public stream to many screens, over one link to a site or another relay')
    .addOption(
      flag('--upstream <list>', 'sites or relays, with commas between, in the order to try them')
        .argParser(parseSiteUrls)
        .makeOptionMandatory(),
    )
    .addOption(flag('--port <n>', "the relay's HTTP port").argParser(wholeNumber(0, 65_535)).default(3100))
    .addOption(flag('--host <address>', 'the address that it listens on').default('127.0.0.1'))
    .addOption(flag('--username <name>', 'its own user, with any role at the hotels to relay').makeOptionMandatory())
    .addOption(flag('--password <password>', "that user's password"))
    .action(runRelay);
}

/** Runs until SIGTERM or SIGINT. */
async function runRelay({ upstream, port, host, username, password }: RelayFlags): Promise<void> {
  const { AccountRefusedError, startRelay } = await import('@roomlog/relay');
  const { Shutdown } = await import('../services/shutdown.js');
  if (!password) throw new UsageError(`give the password of ${username} in ROOMLOG_PASSWORD or with --password`);
  const shutdown = new Shutdown();
  await shutdown.start(async () => {
    const settings = { upstream, port, host, credentials: { username, password } };
    const relay = shutdown.add(await startRelay(settings));
    await relay.open().catch((error: unknown) => {
      throw error instanceof AccountRefusedError ? new UsageError(error.message) : error;
    });
    console.log(`Roomlog's relay is ready, at ${relay.url}`);
  });
}
