import { FaultViews } from './fault-views.js';

export const FAULTS = { controllers: [], providers: [FaultViews] };
