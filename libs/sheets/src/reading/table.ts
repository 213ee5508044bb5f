import { UnreadableFile, type ScheduleItem } from '@roomlog/calendar';

/** What a column can hold. `start` and `end` are a date with a time, or only a time if `date` gives the day. */
export const TABLE_FIELDS = [
  'room',
  'title',
  'date',
  'start',
  'endDate',
  'end',
  'duration',
  'zone',
  'note',
  'status',
  'approval',
  'private',
  'customer',
  'phone',
  'email',
  'attendees',
  'layout',
  'area',
  'roomId',
  'bookingId',
  'uid',
  'created',
] as const;
export type TableField = (typeof TABLE_FIELDS)[number];

/** The column of each field, by its heading. */
export type Mapping = Readonly<Partial<Record<TableField, string>>>;

export type DateOrder = 'dmy' | 'mdy';

export interface TableOptions {
  /** The hotel's, for times without an offset. */
  readonly zone: string;
  /** Fields that it leaves out are found by their usual headings. An empty heading means that no column has the field. */
  readonly mapping?: Mapping;
  readonly dateOrder?: DateOrder;
  /** Of a CSV file that is not UTF-8. */
  readonly encoding?: string;
  /** Of the dates that name none. */
  readonly year?: number;
  /** Of a workbook, by its name. */
  readonly sheet?: string;
}

/** What is known of a table before its rows are read. */
export interface TableOutline {
  /** The headings, each different: a repeated one is numbered, and an empty one is named after its place. */
  readonly columns: readonly string[];
  readonly mapping: Mapping;
  /** Of a workbook: all its sheets, and the one that was read. */
  readonly sheets?: readonly string[];
  readonly sheet?: string;
}

export interface Table extends TableOutline {
  /** How many items there are. */
  readonly size: number;
  /** Can be gone through more than once, and never throws. */
  readonly items: Iterable<ScheduleItem>;
}

/** Carries what was found, so that a person can be offered the choice that settles it. */
export class UnreadableTable extends UnreadableFile {
  constructor(
    message: string,
    option: Exclude<keyof TableOptions, 'zone'>,
    readonly outline: TableOutline,
  ) {
    super(message, option);
  }
}
