import { QueuedVisits } from './queued-visits.js';
import { RollCallController } from './roll-call.controller.js';
import { RollCall } from './roll-call.js';

export const ROLL_CALL = { controllers: [RollCallController], providers: [QueuedVisits, RollCall] };
