import { separator } from '@roomlog/contracts';
import { Argument, Command } from 'commander';
import { flag } from '../flags.js';
import { untilInterrupted } from '../interruptible.js';
import { withSiteFlags } from '../site-flags.js';
import { FILTERS, FORMATS, LISTS, type ExportFlags, type ListName } from './export-flags.js';

export function exportCommand(): Command {
  const command = withSiteFlags(new Command('export'))
    .description('write bookings, or another list, as CSV, xlsx or iCalendar')
    .addArgument(new Argument('[list]', 'what to export').choices(Object.keys(LISTS)).default('bookings'))
    .addOption(flag('--output <file>', 'it appears only once it is whole; by default, standard output'))
    .addOption(flag('--format <format>', "by default, the file's ending, or else csv").choices(FORMATS))
    .addOption(flag('--separator <separator>', 'of CSV; a comma by default').choices(separator.options));
  for (const [written, , help] of Object.values(FILTERS)) command.addOption(flag(written, help));
  return command.action(async (list: ListName, flags: ExportFlags) => {
    const { runExport } = await import('./run-export.js');
    await untilInterrupted((signal) => runExport(list, flags, signal));
  });
}
