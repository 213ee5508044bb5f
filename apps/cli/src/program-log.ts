import { Logger, type LoggerService } from '@nestjs/common';
import type { Command } from 'commander';
import { flag } from './flags.js';

export interface ProgramLogFlags {
  readonly logFormat?: 'json' | 'text';
  readonly logLevel?: 'info' | 'debug';
}

/** Nest reports every module and route as it starts. */
const NEST_STARTUP = /^(Nest(Factory|Application|Microservice)|InstanceLoader|RoutesResolver|RouterExplorer)$/;

/** A line for each entry, on standard error, which leaves standard output to a command's result. */
class ProgramLog implements LoggerService {
  constructor(private readonly flags: ProgramLogFlags) {}

  debug(message: unknown, ...rest: unknown[]): void {
    if (this.flags.logLevel === 'debug') this.#write('debug', message, rest);
  }

  log(message: unknown, ...rest: unknown[]): void {
    if (!NEST_STARTUP.test(String(rest.at(-1)))) this.#write('info', message, rest);
  }

  warn(message: unknown, ...rest: unknown[]): void {
    this.#write('warning', message, rest);
  }

  error(message: unknown, ...rest: unknown[]): void {
    // Nest logs a failure to listen before it throws it, and it is then reported once more.
    if (!NEST_STARTUP.test(String(rest.at(-1)))) this.#write('error', message, rest);
  }

  /** @param entry a text, or a plain object with a message and other fields. An error's own fields could be personal. */
  #write(level: string, entry: unknown, rest: unknown[]): void {
    const [time, context] = [new Date().toISOString(), String(rest.at(-1))];
    const { message, ...fields } =
      entry?.constructor === Object ? (entry as { message?: string }) : { message: String(entry) };
    if (this.flags.logFormat === 'json')
      return console.error(JSON.stringify({ time, level, context, message, ...fields }));
    console.error(
      time,
      level,
      `[${context}]`,
      message,
      ...(Object.keys(fields).length > 0 ? [JSON.stringify(fields)] : []),
    );
  }
}

/** For this thread. */
export function useProgramLog(flags: ProgramLogFlags = {}): void {
  Logger.overrideLogger(new ProgramLog(flags));
  Logger.overrideLogger([flags.logLevel === 'debug' ? 'debug' : 'log']);
}

/** For a command that keeps running. */
export function addProgramLogFlags(command: Command): Command {
  return command
    .addOption(
      flag('--log-format <format>', 'of the log on standard error')
        .choices(['json', 'text'])
        .default(process.stderr.isTTY ? 'text' : 'json', 'text on a terminal, otherwise json'),
    )
    .addOption(
      flag('--log-level <level>', 'debug follows each command by its id').choices(['info', 'debug']).default('info'),
    )
    .hook('preAction', (self) => useProgramLog(self.opts<ProgramLogFlags>()));
}
