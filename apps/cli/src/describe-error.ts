import { getSystemErrorMap } from 'node:util';
import { BackupError } from '@roomlog/backup';
import { ChainHaltedError, LogEndedError, LogSetupError } from '@roomlog/log';
import { DiskFullError, FolderInUseError, NewerSchemaError } from '@roomlog/sqlite';
import { UsageError } from './flags.js';

/** What an operator can mend gets one line. Anything else is a bug, and gets its stack. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const known = [
    UsageError,
    BackupError,
    LogSetupError,
    DiskFullError,
    FolderInUseError,
    NewerSchemaError,
    ChainHaltedError,
    LogEndedError,
  ].some((kind) => error instanceof kind);
  if (known || error.message.startsWith('SQLITE_')) return error.message;
  return 'syscall' in error ? inPlainWords(error as SystemError) : (error.stack ?? error.message);
}

type SystemError = NodeJS.ErrnoException & { address?: string; port?: number; hostname?: string };

function inPlainWords({ errno = 0, syscall, path, address, port, hostname, message }: SystemError): string {
  const [, reason = message] = getSystemErrorMap().get(errno) ?? [];
  if (syscall === 'listen') return `cannot listen on ${address}${port ? `, port ${port}` : ''}: ${reason}`;
  if (hostname) return `cannot find the host ${hostname}`;
  return path ? `cannot use ${path}: ${reason}` : message;
}
