export * from './database.js';
export * from './folder-lock.js';
export * from './migration.js';
