import { z } from 'zod';
import { id, line } from './text.js';

const distinct = (items: readonly { id: string }[]): boolean =>
  new Set(items.map((item) => item.id)).size === items.length;
const ONCE = 'must name each item once';

/** What a hotel has in limited numbers, for all of its rooms. */
export const stock = z
  .array(z.strictObject({ id, name: line(60), count: z.int().min(0).max(100_000) }))
  .max(50)
  .refine(distinct, ONCE);
export type Stock = z.infer<typeof stock>;

/** What a booking takes of that. */
export const equipment = z
  .array(z.strictObject({ id, count: z.int().min(1).max(100_000) }))
  .max(20)
  .refine(distinct, ONCE);
export type Equipment = z.infer<typeof equipment>;
