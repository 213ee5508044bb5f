export * from './decision-rooms.js';
export * from './entry.js';
export * from './entry-view.js';
export * from './filter.js';
export * from './lens.js';
export { clashesOf, Past, stepsOf, threadsBehind, type Story } from './past.js';
export * from './sheet.js';
export { namedBy } from './subjects.js';
