// The web app builds filters from these, so this file does without zod.

/** The operators that go with each kind of field. */
export const OPERATORS = {
  choice: ['eq', 'ne', 'in'],
  id: ['eq', 'ne', 'in', 'prefix'],
  /** Compared without regard to case. */
  text: ['eq', 'ne', 'in', 'prefix'],
  number: ['eq', 'ne', 'in', 'lt', 'lte', 'gt', 'gte'],
  time: ['lt', 'lte', 'gt', 'gte'],
  period: ['overlaps'],
  flag: ['eq'],
} as const;

export type FieldKind = keyof typeof OPERATORS;
export type Operator = (typeof OPERATORS)[FieldKind][number];

/** How much of a booking someone may see, from the least. */
export const SIGHTS = ['nothing', 'slot', 'meeting', 'all'] as const;
export type Sight = (typeof SIGHTS)[number];

interface FieldRule {
  readonly kind: FieldKind;
  /** A filter that names the field matches only for those who see this much. */
  readonly sight: Sight;
  /** An event can have several values of it. A condition needs one of them, but `ne` all. */
  readonly several?: true;
}

export const FILTER_FIELDS = {
  type: { kind: 'choice', sight: 'slot' },
  step: { kind: 'choice', sight: 'slot' },
  status: { kind: 'choice', sight: 'slot' },
  hotelId: { kind: 'id', sight: 'slot' },
  /** Its room, a hall's sections, and those that it has just left. */
  roomId: { kind: 'id', sight: 'slot', several: true },
  typeId: { kind: 'id', sight: 'slot' },
  capacity: { kind: 'number', sight: 'slot' },
  /** Its own number, and that of its series or event. */
  bookingId: { kind: 'id', sight: 'slot', several: true },
  start: { kind: 'time', sight: 'slot' },
  end: { kind: 'time', sight: 'slot' },
  /** Its period, and the one that it has just left. */
  time: { kind: 'period', sight: 'slot', several: true },
  minutes: { kind: 'number', sight: 'slot' },
  private: { kind: 'flag', sight: 'slot' },
  site: { kind: 'id', sight: 'slot' },
  title: { kind: 'text', sight: 'meeting' },
  /** Who booked it, and who it is for. */
  userId: { kind: 'id', sight: 'meeting', several: true },
  layout: { kind: 'choice', sight: 'meeting' },
  attendees: { kind: 'number', sight: 'meeting' },
  customer: { kind: 'text', sight: 'all' },
  paid: { kind: 'flag', sight: 'all' },
  importance: { kind: 'choice', sight: 'all' },
} as const satisfies Record<string, FieldRule>;

export type FilterField = keyof typeof FILTER_FIELDS;

export const MAX_FILTER_VALUES = 100;
export const MAX_PATTERN_DAYS = 92;
export const MAX_PATTERN_COUNT = 100;
