export * from './database.js';
export * from './folder-lock.js';
export * from './migration.js';
export * from './row-batch.js';
