import { z } from 'zod';
import { instant } from './period.js';
import { id, name } from './text.js';

/** In service, at one hotel. */
export const MAX_SCREENS = 5000;
export const PAIRING_MINUTES = 15;

export const screenTerms = z.strictObject({
  kind: z.enum(['door', 'lobby', 'kiosk']),
  hotelId: id,
  /** A door sign has one, and no other kind does. */
  roomId: id.optional(),
  name,
});
export type ScreenTerms = z.infer<typeof screenTerms>;

/** A tablet in a public place. Its code and its token are derived from this, and are stored nowhere. */
export const screen = screenTerms.extend({
  id,
  addedAt: instant,
  pairedAt: instant.optional(),
  revoked: z.boolean(),
});
export type Screen = z.infer<typeof screen>;
