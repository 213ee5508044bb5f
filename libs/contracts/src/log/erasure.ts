import { z } from 'zod';
import { id } from '../text.js';

export const MAX_ERASED_AT_ONCE = 2000;

/** A person asked for it, its time was up, or nothing refers to it. */
const cause = z.enum(['request', 'retention', 'stray']);
export type ErasureCause = z.infer<typeof cause>;

const values = z.array(id).min(1).max(MAX_ERASED_AT_ONCE);

/** `key` is any that leads to the values' partition. */
export const erasureRequest = z.strictObject({ type: z.literal('EraseValues'), key: id, values, cause });

export const erasureEvent = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('ValuesErased'), values, cause }),
  /** The vault now has a marker over each. */
  z.strictObject({ type: z.literal('MarkersWritten'), values }),
]);
export type ErasureEvent = z.infer<typeof erasureEvent>;
