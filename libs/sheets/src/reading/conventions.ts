import { quoted } from '@roomlog/calendar';
import { MINUTE } from '@roomlog/domain';
import { canBeRead } from './calendar-day.js';
import { forEachInTurns, isBroken, type Grid } from './grid.js';
import { keyOf } from './headings.js';
import type { RowCells, Said } from './row-cells.js';
import { UnreadableTable, type DateOrder, type TableOptions, type TableOutline } from './table.js';
import { bareNumber, unitOfHeading } from './written-duration.js';

/** What single cells leave open, and the options or the whole file settle. */
export interface Conventions {
  readonly zone: string;
  readonly dateOrder?: DateOrder;
  readonly year?: number;
  /** Of durations that are only a number. */
  readonly durationUnit?: number;
}

/** The first value that can be read only day first, the first only month first, and the first either way. */
type Examples = Partial<Record<DateOrder | 'either', string>>;

function note(examples: Examples, { day, text }: Said, index: number): void {
  if (!day?.eitherWay) return;
  const [dmy, mdy] = [canBeRead(day, 'dmy'), canBeRead(day, 'mdy')];
  if (dmy || mdy) examples[dmy && mdy ? 'either' : dmy ? 'dmy' : 'mdy'] ??= `row ${index + 1} has ${quoted(text)}`;
}

const shownBy = ({ dmy, mdy }: Examples): DateOrder | undefined =>
  dmy && mdy ? undefined : dmy ? 'dmy' : mdy ? 'mdy' : undefined;

/** LibreBooking's two English forms each have a shape of their own. */
function libreBookingOrder(rows: Grid, reader: RowCells): DateOrder | undefined {
  const headings = reader.header.columns.slice(0, 10).map(keyOf).join(' ');
  const [first] = rows;
  if (!/^user resource title description .* referencenumber$/.test(headings) || !first || isBroken(first))
    return undefined;
  const { text } = reader.start(first);
  if (/^[A-Z][a-z]{2}, \d\d?\/\d\d \d\d?:\d\d [AP]M$/.test(text)) return 'mdy';
  return /^\d\d\/\d\d\/\d{4} \d\d:\d\d$/.test(text) ? 'dmy' : undefined;
}

export async function settleConventions(
  rows: Grid,
  reader: RowCells,
  options: TableOptions,
  outline: TableOutline,
): Promise<Conventions> {
  const times: Examples = {};
  const creations: Examples = {};
  const seen = { year: false, noYear: '', longestDuration: 0 };
  await forEachInTurns(rows, (row, index) => {
    if (isBroken(row)) return;
    const [start, created] = [reader.start(row), reader.created(row)];
    note(times, start, index);
    note(times, reader.end(row), index);
    note(creations, created, index);
    if ((start.day?.year ?? (start.day?.weekday === undefined ? undefined : created.day?.year)) !== undefined) {
      seen.year = true;
    } else if (start.day) seen.noYear ||= `Row ${index + 1} has ${quoted(start.text)}`;
    seen.longestDuration = Math.max(seen.longestDuration, bareNumber(reader.text(row, 'duration')) ?? 0);
  });

  const ask = (message: string, option: 'dateOrder' | 'year'): never => {
    throw new UnreadableTable(message, option, outline);
  };
  const choice = 'Set dateOrder to dmy if the day comes first, or to mdy if the month does.';
  if (!options.dateOrder && times.dmy && times.mdy) {
    ask(`The day comes first where ${times.dmy}, but the month where ${times.mdy}. ${choice}`, 'dateOrder');
  }
  const dateOrder = options.dateOrder ?? shownBy(times) ?? shownBy(creations) ?? libreBookingOrder(rows, reader);
  if (!dateOrder && times.either) {
    ask(
      `Day and month could be swapped: ${times.either}, and no other date shows which comes first. ${choice}`,
      'dateOrder',
    );
  }
  if (options.year === undefined && seen.noYear && !seen.year) {
    ask(`${seen.noYear}, and nothing in the file shows its year. Set year.`, 'year');
  }
  const { duration = '', start, date } = reader.header.mapping;
  return {
    zone: /(?:\b|_)(?:utc|gmt)(?![+\w-])/i.test(start ?? date ?? '') ? 'UTC' : options.zone,
    dateOrder,
    year: options.year,
    // Nobody counts more than a day in bare hours.
    durationUnit: unitOfHeading(duration) ?? (seen.longestDuration > 24 ? MINUTE : undefined),
  };
}
