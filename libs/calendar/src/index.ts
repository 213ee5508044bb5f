export * from './schedule.js';
export type * from './reading/invitation.js';
export * from './rules/rule.js';
export * from './rules/search.js';
export { lastAdmitted, shiftUntil } from './rules/until.js';
export type { ReadingOptions } from './reading/entries.js';
export * from './reading/read-calendar.js';
export * from './reading/read-invitation.js';
export * from './text.js';
