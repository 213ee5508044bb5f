import sqlite3 from 'sqlite3';
import { DataSource, type DataSourceOptions } from 'typeorm';

type Options = Pick<Extract<DataSourceOptions, { type: 'sqlite' }>, 'entities' | 'migrations' | 'busyTimeout'>;

// TypeORM asks for sqlite3's verbose mode, which formats every statement's parameters into a stack trace: that is
// slow, and would put personal data into errors.
const driver = { verbose: () => sqlite3 };

export function connectTo(file: string, options?: Options): Promise<DataSource> {
  return new DataSource({ type: 'sqlite', database: file, driver, ...options }).initialize();
}
