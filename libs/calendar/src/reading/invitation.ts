import type { Instant } from '@roomlog/contracts';
import type { ScheduleItem } from '../schedule.js';

export interface Participant {
  /** In lower case, without "mailto:". */
  readonly address: string;
  /** EMAIL, in lower case. iCloud puts the person's own here, and one of its own in `address`. */
  readonly email?: string;
  readonly name?: string;
  /** CUTYPE in upper case, such as INDIVIDUAL, ROOM or RESOURCE. */
  readonly kind?: string;
  /** PARTSTAT in upper case. */
  readonly answer?: string;
  /** SENT-BY: the address of whoever acts for them. */
  readonly sentBy?: string;
}

/** Each VEVENT has its own version and people. A series has those of the VEVENT with its rule. */
export interface Envelope {
  /** 0 if it gives none. */
  readonly sequence: number;
  /** DTSTAMP. */
  readonly stamp?: Instant;
  readonly organizer?: Participant;
  readonly attendees: readonly Participant[];
}

export interface InvitedItem extends ScheduleItem, Envelope {
  /** Of the VEVENTs that override its dates. One of those may leave out a room that the series has. */
  readonly overrides: readonly (Envelope & { readonly recurrenceId: Instant })[];
}

/** An iTIP message (RFC 5546). Its own envelope is that of its first item. */
export interface Invitation extends Envelope {
  /** In upper case, such as REQUEST or CANCEL. Absent from a plain calendar file. */
  readonly method?: string;
  readonly uid: string;
  /** Never empty, and all with that UID. Those of a CANCEL may have no times, and so a `flaw`. */
  readonly items: readonly InvitedItem[];
}
