import type { Instant, LayoutName, Period } from '@roomlog/contracts';

/** One sitting that a file asks for. A series gives one for each of its dates. */
export interface Sitting extends Period {
  /** Unescaped and trimmed. Empty if the file names none. */
  readonly room: string;
  readonly title: string;
  readonly note?: string;
  readonly status: 'confirmed' | 'tentative' | 'cancelled';
  readonly private?: boolean;
  readonly allDay?: boolean;
  /** Of a date in a series: where the rule had put it, wherever it has gone since. */
  readonly recurrenceId?: Instant;
  /** It comes from a VEVENT that overrides the series, so it may differ from the other dates in any way. */
  readonly overridden?: boolean;
  /** The X-ROOMLOG-* properties, by the rest of their name in lower case: `room-id` for X-ROOMLOG-ROOM-ID. */
  readonly roomlog?: Readonly<Record<string, string>>;
  /** What a table's row can say besides. Texts are as written, and not checked against a booking's limits. */
  readonly customer?: { readonly name?: string; readonly phone?: string; readonly email?: string };
  readonly attendees?: number;
  readonly layout?: LayoutName;
  /** The hotel, or what another system calls an area. */
  readonly area?: string;
}

/** How a VEVENT repeats, as it was written. */
export interface Repetition {
  /** The first date, whether or not it is left out or overridden. */
  readonly first: Period;
  /** In canonical form. Absent if there are only RDATEs. */
  readonly rrule?: string;
  /** The IANA zone whose clocks the rule follows. Absent if only the file's VTIMEZONE defines it. */
  readonly zone?: string;
  /** The starts that EXDATE takes out, and no override puts back. */
  readonly exdates: readonly Instant[];
  readonly rdates: readonly Instant[];
}

/** A VEVENT, with those that override its dates, or a row of a table. */
export interface ScheduleItem {
  /** From 1: the VEVENT's place in the file, or the row's among those below the header. */
  readonly number: number;
  /** Files repeat these, and omit them. */
  readonly uid?: string;
  readonly title: string;
  /** In order of time. Empty if it has a `flaw`, or if no date of its series is left. */
  readonly sittings: readonly Sitting[];
  /** Why it cannot be booked, with a sentence that names the value. The rest of the file can be. */
  readonly flaw?: {
    readonly code: 'no-end' | 'unreadable' | 'unknown-zone' | 'too-many-occurrences';
    readonly detail: string;
  };
  /** Its rule has no end, and was cut here. */
  readonly cutAt?: Instant;
  /** It is a series. */
  readonly repeats?: Repetition;
  /** It is one date of a series that is not in the file, or with `andFuture` (RANGE) that date and all after it. */
  readonly occurrence?: { readonly recurrenceId: Instant; readonly andFuture: boolean };
}

/** The file as a whole cannot be read. The message names the cause, and `option` what would settle it. */
export class UnreadableFile extends Error {
  constructor(
    message: string,
    readonly option?: string,
  ) {
    super(message);
  }
}
