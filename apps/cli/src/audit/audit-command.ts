import type { Instant } from '@roomlog/contracts';
import type { Log } from '@roomlog/log';
import { Command, InvalidArgumentError } from 'commander';
import { Temporal } from 'temporal-polyfill';
import { flag } from '../flags.js';
import { addKafkaFlags, DEFAULT_DATA, openLog, type LogFlags } from '../log-flags.js';
import { replay, type ReplayOptions } from './replay.js';
import { verify } from './verify.js';

/** Audit commands take no lock and write nothing, so they run beside a live system. */
function reading<Options>(
  name: string,
  description: string,
  run: (log: Log, options: Options) => Promise<void>,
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

export function auditCommand(): Command {
  return new Command('audit')
    .description('check or read the history')
    .addCommand(reading('verify', 'walk the whole history; exit 1 and name the first bad record', verify))
    .addCommand(
      reading<ReplayOptions>('replay', 'print the decisions, oldest first', replay)
        .addOption(flag('--room <id>', 'only those about this room'))
        .addOption(flag('--until <time>', 'only those up to this moment').argParser(instant))
        .addOption(flag('--json', 'as JSON Lines: each record, with its partition')),
    );
}
