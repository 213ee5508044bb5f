export * from './reading/table.js';
export * from './reading/read-table.js';
