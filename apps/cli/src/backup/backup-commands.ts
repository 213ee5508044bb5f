import type { Archive } from '@roomlog/backup';
import { Command } from 'commander';
import { flag } from '../flags.js';
import { untilInterrupted } from '../interruptible.js';
import { addKafkaFlags, DEFAULT_DATA, fsyncFlag, openLog, type LogFlags } from '../log-flags.js';
import { lossesIn } from './losses.js';

function onArchive(name: string, description: string, file: string): Command {
  const command = new Command(name)
    .description(description)
    .argument('<file>', file)
    .addOption(flag('--data <dir>', "the embedded log's folder").default(DEFAULT_DATA));
  return addKafkaFlags(command);
}

const decisionsIn = ({ decisions }: Archive): string => `${decisions.toLocaleString('en')} decisions`;

function warnOfLosses(archive: Archive): void {
  const losses = lossesIn(archive);
  if (losses) console.error(losses);
}

export function backupCommand(): Command {
  const description = 'write the whole log to one verified archive, while bookings go on';
  return onArchive('backup', description, 'a new file').action((file: string, flags: LogFlags) =>
    untilInterrupted(async (signal) => {
      const { backUp } = await import('@roomlog/backup');
      const archive = await backUp(() => openLog(flags, { create: false, roles: ['backup'] }), file, signal);
      console.log(`Wrote and verified ${file}: ${decisionsIn(archive)}. It holds personal data and keys: guard it.`);
      warnOfLosses(archive);
    }),
  );
}

export function restoreCommand(): Command {
  return onArchive('restore', 'load an archive into an empty log, embedded or on Kafka', 'from "roomlog backup"')
    .addOption(fsyncFlag())
    .action(async (file: string, flags: LogFlags) => {
      const { restoreInto } = await import('./restore-into.js');
      const archive = await restoreInto(flags, file);
      const log = flags.brokers ? `Kafka at ${flags.brokers.join(', ')}` : `the embedded log in ${flags.data}`;
      console.log(`Restored ${decisionsIn(archive)}, backed up at ${archive.made}, into ${log}.`);
      console.log('Start Roomlog on it. Everyone signs in again, and whoever was erased since must be erased again.');
      warnOfLosses(archive);
    });
}
