export * from './schedule.js';
export type * from './reading/invitation.js';
