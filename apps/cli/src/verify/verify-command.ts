import { Command } from 'commander';
import { flag } from '../flags.js';
import { untilInterrupted } from '../interruptible.js';
import { addKafkaFlags, DEFAULT_DATA, openLog, type LogFlags } from '../log-flags.js';
import type { VerifyOptions } from './verify.js';

export function verifyCommand(): Command {
  const replica = flag('--replica <file>', "check this replica's rows too; may be repeated").argParser(
    (file, files: string[] | undefined) => [...(files ?? []), file],
  );
  const command = new Command('verify')
    .description('check every chain and value, and that no bookings overlap; exit 1 and name what is bad')
    .addOption(flag('--data <dir>', "the embedded log's folder").default(DEFAULT_DATA))
    .addOption(replica)
    .addOption(flag('--against <digest>', 'prove that the history of an earlier digest is still a prefix of the log'));
  return addKafkaFlags(command).action((flags: LogFlags & VerifyOptions) =>
    untilInterrupted(async (signal) => {
      const { verify } = await import('./verify.js');
      const isWell = await verify(
        () => openLog(flags, { create: false, roles: ['backup'] }),
        { ...flags, signal },
        console.log,
      );
      if (!isWell) process.exitCode = 1;
    }),
  );
}
