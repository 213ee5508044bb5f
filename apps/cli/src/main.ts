import 'reflect-metadata';
import { Logger } from '@nestjs/common';
import { ChainHaltedError, LogEndedError, LogSetupError } from '@roomlog/log';
import { FolderInUseError, NewerSchemaError } from '@roomlog/sqlite';
import { Command } from 'commander';
import { auditCommand } from './audit/audit-command.js';
import { dropUnsetVariables, UsageError } from './flags.js';
import { loadCommand } from './load/load-command.js';
import { ProgramLog } from './program-log.js';
import { aggregatorCommand, siteCommand, startCommand } from './services/service-commands.js';

const program = new Command('roomlog')
  .description('Meeting-room booking for a hotel chain. Every flag is also a ROOMLOG_* variable.')
  .addCommand(startCommand())
  .addCommand(aggregatorCommand())
  .addCommand(siteCommand())
  .addCommand(auditCommand())
  .addCommand(loadCommand())
  .hook('preSubcommand', (_, command) => {
    for (const { options } of [command, ...command.commands]) dropUnsetVariables(options, process.env);
  });

/** What an operator can mend gets one line. Anything else is a bug, and gets its stack. */
function describe(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const known = [UsageError, LogSetupError, FolderInUseError, NewerSchemaError, ChainHaltedError, LogEndedError].some(
    (kind) => error instanceof kind,
  );
  const ofTheMachine = 'syscall' in error || error.message.startsWith('SQLITE_');
  return known || ofTheMachine ? error.message : (error.stack ?? error.message);
}

Logger.overrideLogger(new ProgramLog());
// The data folder holds personal data and keys.
process.umask(0o077);
// Such as `roomlog audit replay | head`.
process.stdout.on('error', () => process.exit());

try {
  await program.parseAsync();
} catch (error) {
  console.error(`roomlog: ${describe(error)}`);
  process.exit(1);
}
