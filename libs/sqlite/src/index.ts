export { isCorruption, whenCorrupt } from './corruption.js';
export * from './database.js';
export * from './files.js';
export * from './folder-lock.js';
export { DiskFullError, ENOUGH_BYTES, outlastFullDisk } from './full-disk.js';
export * from './migration.js';
export * from './row-batch.js';
export { ANY_SCHEMA, NewerSchemaError, OlderSchemaError, type Schema } from './schema.js';
