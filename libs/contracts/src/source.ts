import { z } from 'zod';
import { notedInvitation } from './invitation.js';
import { instant } from './period.js';
import { id } from './text.js';

/** How a booking came in, if it was not asked for through the API. */
export const via = z.enum(['import', 'calendar', 'guest', 'sign']);
export type Via = z.infer<typeof via>;

/** What a request was made from, such as a file's row or an invitation, so that it is known when it comes again. No rule reads it. */
export const source = z.strictObject({
  /** A keyed hash, as what it stands for can name a person. */
  key: id,
  /** Which date of an invitation's series it is for. */
  date: instant.optional(),
  /** A mail that has been acted on in full. */
  invitation: notedInvitation.optional(),
});
export type Source = z.infer<typeof source>;
