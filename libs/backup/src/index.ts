export { checkArchive, type Archive } from './archive/check.js';
export { backUp, type LogOpener } from './back-up.js';
export * from './backup-error.js';
export * from './daily.js';
export * from './placing.js';
export * from './restore.js';
