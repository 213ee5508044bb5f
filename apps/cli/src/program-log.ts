import type { LoggerService } from '@nestjs/common';

/** Nest reports every module and route as it starts. */
const NEST_STARTUP = /^(Nest(Factory|Application|Microservice)|InstanceLoader|RoutesResolver|RouterExplorer)$/;

/** A line for each entry, on standard error, which leaves standard output to a command's result. */
export class ProgramLog implements LoggerService {
  log(message: unknown, ...rest: unknown[]): void {
    if (!NEST_STARTUP.test(String(rest.at(-1)))) write('info', message, rest);
  }

  warn(message: unknown, ...rest: unknown[]): void {
    write('warning', message, rest);
  }

  error(message: unknown, ...rest: unknown[]): void {
    // Nest logs a failure to listen before it throws it, and it is then reported once more.
    if (!NEST_STARTUP.test(String(rest.at(-1)))) write('error', message, rest);
  }
}

function write(level: string, message: unknown, rest: unknown[]): void {
  console.error(new Date().toISOString(), level, `[${String(rest.at(-1))}]`, message);
}
