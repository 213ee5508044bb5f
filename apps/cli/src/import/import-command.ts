import { Command, InvalidArgumentError } from 'commander';
import { flag, wholeNumber } from '../flags.js';
import { withSiteFlags } from '../site-flags.js';
import type { ImportFlags } from './import-flags.js';

const ABOUT = `
Rows are decided in the file's order, and none is booked twice: to resume an import, run it again.
It exits with 0 if no row was refused, with 2 if some were, and with 1 if the file could not be imported to its end.`;

/** A room's name may hold "=" and its id cannot, while a field's name cannot and a heading may. */
function pairs(
  form: string,
  pattern: RegExp,
): (text: string, earlier?: Record<string, string>) => Record<string, string> {
  return (text, earlier) => {
    const [, name, value] = pattern.exec(text) ?? [];
    if (name === undefined || value === undefined) throw new InvalidArgumentError(`It must be ${form}.`);
    return { ...earlier, [name]: value };
  };
}

export function importCommand(): Command {
  return withSiteFlags(new Command('import'))
    .description('book the rows of an iCalendar, CSV or xlsx file')
    .argument('<file>', 'iCalendar if it ends in .ics, .ical or .icalendar, and otherwise a table')
    .addOption(flag('--hotel <id>', 'the hotel').makeOptionMandatory())
    .addOption(flag('--dry-run', 'report, and change nothing'))
    .addOption(flag('--create-rooms', 'add the rooms that the hotel lacks'))
    .addOption(flag('--room <id>', 'the room of the rows that name none'))
    .addOption(
      flag('--map-room <name=id>', 'the room for a name in the file, or none to skip its rows; repeatable').argParser(
        pairs('NAME=ID', /^(.+)=([^=]*)$/s),
      ),
    )
    .addOption(flag('--tentative <what>', 'tentative rows are booked by default').choices(['book', 'skip']))
    .addOption(flag('--from <time>', 'leave out the dates of a series that are over by then'))
    .addOption(flag('--horizon <time>', 'where a rule without an end is cut; by default, after two years'))
    .addOption(
      flag('--column <field=heading>', "a field's column, such as title=Anlass; repeatable").argParser(
        pairs('FIELD=HEADING', /^([^=]+)=(.*)$/s),
      ),
    )
    .addOption(flag('--date-order <order>', 'where day and month could be swapped').choices(['dmy', 'mdy']))
    .addOption(flag('--encoding <name>', 'of a file that is not UTF-8, such as windows-1252'))
    .addOption(flag('--year <year>', 'of the dates that name none').argParser(wholeNumber(1970, 2999)))
    .addOption(flag('--sheet <name>', 'of a workbook that has several'))
    .addOption(flag('--report <file>', "write each row's result there: JSON Lines if it ends in .jsonl, or else CSV"))
    .addOption(flag('--rows <which>', 'those that the report lists; all by default').choices(['all', 'unbooked']))
    .addHelpText('after', ABOUT)
    .action(async (file: string, flags: ImportFlags) => {
      // Only now, or every site would carry its HTTP client.
      const { runImport } = await import('./run-import.js');
      const { words, exitCode } = await runImport(file, flags);
      console.log(words);
      process.exitCode = exitCode;
    });
}
