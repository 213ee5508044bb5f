import sqlite3 from 'sqlite3';
import { DataSource, type DataSourceOptions, type Logger } from 'typeorm';
import { noteFailure } from './corruption.js';

type Options = Pick<Extract<DataSourceOptions, { type: 'sqlite' }>, 'entities' | 'migrations' | 'busyTimeout'>;

// TypeORM asks for sqlite3's verbose mode, which formats every statement's parameters into a stack trace: that is
// slow, and would put personal data into errors.
const driver = { verbose: () => sqlite3 };

const ignore = (): void => {};
const SILENT = { log: ignore, logQuery: ignore, logQuerySlow: ignore, logSchemaBuild: ignore, logMigration: ignore };

export function connectTo(file: string, options?: Options): Promise<DataSource> {
  const logger: Logger = { ...SILENT, logQueryError: (error) => noteFailure(file, error) };
  return new DataSource({ type: 'sqlite', database: file, driver, logger, ...options }).initialize();
}
