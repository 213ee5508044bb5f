import { QueuedVisits } from './queued-visits.js';

export const ROLL_CALL = { controllers: [], providers: [QueuedVisits] };
