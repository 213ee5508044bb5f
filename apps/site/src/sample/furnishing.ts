import type { Personal, Request } from '@roomlog/contracts';
import type { Temporal } from 'temporal-polyfill';
import type { Answer } from '../requests/answers.js';

/** What a part of the sample is loaded with. */
export interface Furnishing {
  readonly decide: (request: Request, personal?: Personal) => Promise<Answer>;
  readonly nowAt: (hotelId: string) => Temporal.ZonedDateTime;
  /** Who loads it. */
  readonly admin: string;
}
