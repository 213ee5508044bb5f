import 'reflect-metadata';
import { Command } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { auditCommand, followCommand } from './audit/audit-command.js';
import { backupCommand, restoreCommand } from './backup/backup-commands.js';
import { doctorCommand } from './doctor/doctor-command.js';
import { exportCommand } from './export/export-command.js';
import { dropUnsetVariables } from './flags.js';
import { tuneGarbageCollector } from './garbage-collector.js';
import { explain } from './help/explain.js';
import { importCommand } from './import/import-command.js';
import { loadCommand } from './load/load-command.js';
import { useProgramLog } from './program-log.js';
import { rebuildCommand } from './rebuild/rebuild-command.js';
import { relayCommand } from './relay/relay-command.js';
import { resetPasswordCommand } from './reset-password/reset-password-command.js';
import { aggregatorCommand, siteCommand, startCommand } from './services/service-commands.js';

// A command's file only declares its flags, and imports its work when it is run, so that none loads the others'.
const program = new Command('roomlog')
  .description('Meeting-room booking for a hotel chain.')
  .version(manifest.version)
  .addCommand(startCommand())
  .addCommand(aggregatorCommand())
  .addCommand(siteCommand())
  .addCommand(relayCommand())
  .addCommand(doctorCommand())
  .addCommand(auditCommand())
  .addCommand(followCommand())
  .addCommand(exportCommand())
  .addCommand(rebuildCommand())
  .addCommand(backupCommand())
  .addCommand(restoreCommand())
  .addCommand(resetPasswordCommand())
  .addCommand(importCommand())
  .addCommand(loadCommand())
  .hook('preSubcommand', (_, command) => {
    for (const { options } of [command, ...command.commands]) dropUnsetVariables(options, process.env);
  });

explain(program);
tuneGarbageCollector();
useProgramLog();
// The data folder holds personal data and keys.
process.umask(0o077);
// Such as `roomlog audit replay | head`.
process.stdout.on('error', () => process.exit());
// It may be a file on a disk that is full.
process.stderr.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  const { describeError } = await import('./describe-error.js');
  console.error(`roomlog: ${describeError(error)}`);
  process.exit(1);
}
