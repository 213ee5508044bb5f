import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { flag } from '../flags.js';
import { untilInterrupted } from '../interruptible.js';
import { addKafkaFlags, DEFAULT_DATA, openLog, type KafkaFlags } from '../log-flags.js';

interface Flags extends KafkaFlags {
  readonly data?: string;
  readonly name?: string;
}

/** Where `site` or `start` would have put it. */
function defaultFolder({ brokers, name }: Flags): string {
  const own = join(DEFAULT_DATA, `site-${name}`);
  return brokers && name && existsSync(own) ? own : DEFAULT_DATA;
}

export function rebuildCommand(): Command {
  const command = new Command('rebuild')
    .description("make a site's replica anew from the log, and switch to it, while the site goes on serving")
    .addOption(flag('--data <dir>', `the site's folder (default: ${DEFAULT_DATA}, or site-NAME in it)`))
    .addOption(flag('--name <name>', 'the site, if the folder has several'));
  return addKafkaFlags(command).action((given: Flags) =>
    untilInterrupted(async (signal) => {
      const { rebuild } = await import('./rebuild.js');
      const flags = { ...given, data: given.data ?? defaultFolder(given) };
      console.log(await rebuild(() => openLog(flags, { create: false, roles: ['backup'] }), { ...flags, signal }));
    }),
  );
}
