export * from './reading/table.js';
