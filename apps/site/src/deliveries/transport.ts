import type { CalendarMessage } from '@roomlog/calendar';
import type { DeliveryFault } from '@roomlog/contracts';
import type { Contents } from '../notifications/contents.js';

/** A notification on its way out of Roomlog. */
export interface Parcel extends Contents {
  /** Of letters, digits, "-" and "_". It is the same in every attempt and at every site, and no other log has it. */
  readonly id: string;
  /** A mail address, or a webhook's URL. */
  readonly address: string;
  readonly recipient: { readonly name: string; readonly isCustomer: boolean };
  /** For the recipient's calendar. It names no people yet. */
  readonly invitation?: CalendarMessage;
}

export interface Failure {
  readonly fault: DeliveryFault;
  /** Trying again would not help. */
  readonly final?: boolean;
}

/** A way out. `send` never rejects, and ends by itself within `SEND_LIMIT`. */
export interface Transport {
  send(parcel: Parcel): Promise<Failure | undefined>;
  /** Breaks off what is under way. */
  close(): Promise<void>;
}

/** Well short of the time after which another site takes over. */
export const SEND_LIMIT = 15_000;
