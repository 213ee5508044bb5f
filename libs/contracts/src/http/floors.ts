import { z } from 'zod';
import { floor, plan } from '../floor.js';

export const floorView = floor.extend({ plan: plan.optional() });
export type FloorView = z.infer<typeof floorView>;

export interface FloorRoutes {}
