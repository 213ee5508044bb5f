import { auditKind, type Instant } from '@roomlog/contracts';
import type { Log } from '@roomlog/log';
import { Command, InvalidArgumentError, type Option } from 'commander';
import { Temporal } from 'temporal-polyfill';
import { flag, matching } from '../flags.js';
import { addKafkaFlags, DEFAULT_DATA, openLog, type LogFlags } from '../log-flags.js';
import { verifyCommand } from '../verify/verify-command.js';
import type { FollowOptions } from './follow.js';
import type { ReplayOptions } from './replay.js';

/** Audit commands take no lock and write nothing, so they run beside a live system. */
function reading<Options>(
  name: string,
  description: string,
  run: (log: Log, options: LogFlags & Options) => Promise<void>,
): Command {
  const command = new Command(name)
    .description(description)
    .addOption(flag('--data <dir>', "the embedded log's folder").default(DEFAULT_DATA));
  return addKafkaFlags(command).action(async (flags: LogFlags & Options) => {
    const log = await openLog(flags, { create: false });
    await run(log, flags).finally(() => log.close());
  });
}

function instant(text: string): Instant {
  try {
    return Temporal.Instant.from(text).epochMilliseconds;
  } catch {
    throw new InvalidArgumentError(
      'It must be a time with its offset, such as 2031-05-06T09:00+02:00 or 2031-05-06T07:00Z.',
    );
  }
}

const idFlag = (name: string, description: string): Option =>
  flag(`--${name} <id>`, description).argParser(matching(/^[\w-]{1,64}$/, 'an id: letters, digits, "-" or "_"'));

function replayCommand(): Command {
  const run = async (log: Log, options: ReplayOptions & { into?: string }): Promise<void> =>
    options.into === undefined
      ? (await import('./replay.js')).replay(log, options)
      : (await import('./analyst-file.js')).writeAnalystFile(log, options.into, options.until);
  const ofLines = [
    idFlag('booking', 'only those about this booking, series or event'),
    idFlag('room', 'only those about this room'),
    idFlag('hotel', 'only those about this hotel'),
    idFlag('user', 'only what this user asked for, and changes to their account'),
    idFlag('site', 'only what was asked for at this site'),
    flag('--outcome <outcome>', 'only those that ended so').choices(['accepted', 'refused']),
    flag('--kind <kind>', 'only those of this kind').choices([...auditKind.options, 'all']),
    flag('--from <time>', 'only those from this moment on').argParser(instant),
    flag('--json', 'as JSON Lines: each record, with its partition'),
    flag('--csv', "as CSV, like the API's export").conflicts('json'),
  ];
  const into = flag('--into <file>', 'write a new SQLite file instead, of how all stood at --until');
  return ofLines
    .reduce((command, option) => command.addOption(option), reading('replay', 'print the decisions, oldest first', run))
    .addOption(flag('--until <time>', 'only those up to this moment').argParser(instant))
    .addOption(into.conflicts(ofLines.map((option) => option.attributeName())));
}

export function auditCommand(): Command {
  return new Command('audit')
    .description('check or read the history')
    .addCommand(verifyCommand())
    .addCommand(replayCommand());
}

export function followCommand(): Command {
  const run = async (log: Log, flags: LogFlags & FollowOptions): Promise<void> =>
    (await import('./follow.js')).follow(log, {
      ...flags,
      reopen: flags.brokers ? undefined : () => openLog(flags, { create: false }),
    });
  return reading<FollowOptions>('follow', 'print accepted events as JSON Lines, for other programs', run)
    .addOption(flag('--after <position>', 'go on after the line that had this position'))
    .addOption(flag('--once', 'stop at the end of the log, and do not wait for more'));
}
