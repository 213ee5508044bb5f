export * from './reading/table.js';
export * from './reading/read-table.js';
export * from './writing/formula-guard.js';
export * from './writing/sheet.js';
export * from './writing/write-csv.js';
export * from './writing/write-workbook.js';
export * from './visitors/read-visitor-list.js';
