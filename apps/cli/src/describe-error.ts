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
  const ofTheMachine = 'syscall' in error || error.message.startsWith('SQLITE_');
  return known || ofTheMachine ? error.message : (error.stack ?? error.message);
}
