import type { Command } from 'commander';
import { flag, wholeNumber } from '../flags.js';

export interface MonitorFlags {
  readonly metricsPort?: number;
  readonly metricsHost: string;
}

export function addMonitorFlags(command: Command): Command {
  return command
    .addOption(
      flag('--metrics-port <n>', 'serve /metrics and probes here, without sign-in').argParser(wholeNumber(0, 65_535)),
    )
    .addOption(flag('--metrics-host <address>', 'the address for those').default('127.0.0.1'));
}
