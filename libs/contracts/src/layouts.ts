import { z } from 'zod';
import { LAYOUTS } from './defaults.js';

export const capacity = z.int().min(1).max(100_000);

export const layoutName = z.enum(LAYOUTS);
export type LayoutName = z.infer<typeof layoutName>;

const bufferMinutes = z
  .int()
  .min(0)
  .max(24 * 60);

/** The time that staff need before and after each meeting. */
export const buffers = z.strictObject({ setupMinutes: bufferMinutes, teardownMinutes: bufferMinutes }).partial();

/** A layout that gives no buffer of its own has the room's. */
export const layouts = z.partialRecord(layoutName, buffers.extend({ capacity }));
export type Layouts = z.infer<typeof layouts>;
