import { quoted } from '@roomlog/calendar';
import type { ScheduleItem } from '@roomlog/calendar';
import { type Cells } from './grid.js';
import type { Header } from './header.js';
import { TABLE_FIELDS, type TableField } from './table.js';
import { readWrittenDate, readWrittenTime, type WrittenTime } from './written-time.js';

export type Flaw = NonNullable<ScheduleItem['flaw']>;

export const unreadable = (detail: string): Flaw => ({ code: 'unreadable', detail });

/** What a row says of its start, or of its end, in one column or two. */
export interface Said extends WrittenTime {
  readonly text: string;
}

/** Such as "9:00 – 10:30", with or without a date before it. */
const RANGE = /^(.*\d(?:[:.h]\d\d|\s?[ap]m|h)(?:\s?[ap]m)?)\s*(?:[-–—]|to|bis|à|a)\s*(\d\d?(?:[:.h]|\s?[ap]m).*)$/i;
const MERIDIEM = /[ap]m$/i;
const MOST_REMEMBERED = 20_000;

/** Finds a row's cells by what they mean. */
export class RowCells {
  readonly #places: Partial<Record<TableField, number>> = {};
  readonly #read = new Map<string, WrittenTime | undefined>();
  readonly #hasRanges: boolean;

  constructor(readonly header: Header) {
    const { columns, mapping } = header;
    for (const field of TABLE_FIELDS) {
      if (mapping[field] !== undefined) this.#places[field] = columns.indexOf(mapping[field]);
    }
    this.#hasRanges = (mapping.end ?? mapping.endDate ?? mapping.duration) === undefined;
  }

  text(cells: Cells, field: TableField): string {
    const place = this.#places[field];
    return place === undefined ? '' : (cells[place] ?? '');
  }

  start(cells: Cells): Said {
    return this.#said(this.text(cells, 'date'), this.#range(cells)?.[1] ?? this.text(cells, 'start'), 'start');
  }

  end(cells: Cells): Said {
    return this.#said(this.text(cells, 'endDate'), this.#range(cells)?.[2] ?? this.text(cells, 'end'), 'end');
  }

  created(cells: Cells): Said {
    const text = this.text(cells, 'created');
    return { text, day: this.#time(text)?.day };
  }

  #range(cells: Cells): RegExpExecArray | undefined {
    const text = this.#hasRanges ? this.text(cells, 'start') : '';
    const range = text.length > 100 || /\dT\d/.test(text) ? null : RANGE.exec(text);
    // "2:00-3:00pm" does not say when it starts.
    return range && MERIDIEM.test(range[1] ?? '') === MERIDIEM.test(range[2] ?? '') ? range : undefined;
  }

  #said(date: string, time: string, field: 'start' | 'end'): Said {
    const written = this.#time(time);
    if (written?.day || date === '')
      return { text: time, day: written?.day, clock: written?.clock, offset: written?.offset };
    const dated = this.#time(date)?.day ? this.#time(date) : readWrittenDate(date);
    if (!dated?.day) return { text: `${date} ${time}`.trim() };
    // A date cell of a workbook has a midnight in it, which is not the time that the other column lacks.
    const { clock, offset } = (this.#places[field] === undefined ? dated : written) ?? {};
    return { text: `${date.replace('T00:00:00', '')} ${time}`.trim(), day: dated.day, clock, offset };
  }

  /** The same few days and hours fill most files. */
  #time(text: string): WrittenTime | undefined {
    if (text === '') return undefined;
    if (text[10] === 'T') return readWrittenTime(text);
    if (!this.#read.has(text)) {
      if (this.#read.size === MOST_REMEMBERED) this.#read.clear();
      this.#read.set(text, readWrittenTime(text));
    }
    return this.#read.get(text);
  }
}

export function notATime(what: string, { text }: Said): Flaw {
  // Which day that is depends on the calendar of the workbook that it came from.
  const problem = /^\d{5}(?:[.,]\d+)?(?: |$)/.test(text)
    ? "is a spreadsheet's number for a date. Format its column as dates, and save the file again"
    : 'is not a date with a time of day, such as 2031-05-06 09:00';
  return unreadable(`The ${what} ${quoted(text)} ${problem}.`);
}
