import type { Fault } from '../fault.js';

export type FaultView = Fault;

export interface FaultRoutes {}
