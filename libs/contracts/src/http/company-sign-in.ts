import { z } from 'zod';
import { id } from '../text.js';

export const companyDeparture = z.object({
  /** Of the provider's sign-in page. */
  url: z.string(),
  /** For the browser to keep until it is back. Without it, the provider's answer is of no use. */
  ticket: z.string(),
});
export type CompanyDeparture = z.infer<typeof companyDeparture>;

export const companyReturn = z.strictObject({
  ticket: id,
  /** Of the URL that the provider sent the browser back to. */
  query: z.string().max(16_000),
});
export type CompanyReturn = z.infer<typeof companyReturn>;
