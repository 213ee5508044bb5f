export { allocate } from './allocate.js';
export type * from './conference.js';
