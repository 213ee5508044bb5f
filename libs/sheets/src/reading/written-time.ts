import { DAY, MINUTE } from '@roomlog/domain';
import { plain } from './grid.js';
import { readWrittenDay, type WrittenDay } from './written-day.js';

/** A date, a time of day, or both. */
export interface WrittenTime {
  readonly day?: WrittenDay;
  /** Since midnight. */
  readonly clock?: number;
  /** From UTC. */
  readonly offset?: number;
}

const LONGEST = 100;
const ISO = /^(\d{4})-(\d\d)-(\d\d)[T ]([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?(Z|[+-][01]\d:[0-5]\d)?$/;

const MERIDIEM = String.raw`\s*(?<meridiem>[ap])\.?\s?m\b\.?`;
const UNIT = String.raw`\s*(?:uhr|hrs|h)\b`;
const OFFSET = String.raw`(?:\s*(?<offset>(?:z|utc|gmt)?[+-]\d\d?(?::?[0-5]\d)?|z|utc|gmt)$)?`;
const HOUR = String.raw`(?<![\d:])(?<hour>\d\d?)`;
const SECONDS = String.raw`(?::(?<second>[0-5]\d(?:[.,]\d+)?))?`;

/** The plainest first: 9:30 and 9h30, then 9.30 after a whole date or alone, 9 am, 9 Uhr, and 0930. */
const CLOCKS = [
  String.raw`${HOUR}(?::|\s?h\s?)(?<minute>[0-5]\d)(?![\d/])${SECONDS}(?:${MERIDIEM}|${UNIT})?`,
  String.raw`(?<=^|\s)${HOUR}\.(?<minute>[0-5]\d)(?:\.(?<second>[0-5]\d)(?<=\s.*))?(?:${MERIDIEM}|${UNIT}|$)`,
  String.raw`(?<=^|\s)${HOUR}(?:${MERIDIEM}|${UNIT})`,
  String.raw`(?<=^|\dt)(?<hour>\d\d?)(?:(?<minute>[0-5]\d)(?:(?<=t\d{4})(?<second>[0-5]\d))?)?(?=$|z|(?<=t\d+)[+-])`,
].map((clock) => new RegExp(clock + OFFSET));

function offsetOf(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d?):?(\d\d)?$/.exec(text) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
}

const clockOf = (hour: number, minute = '0', second = '0'): number =>
  (hour * 60 + Number(minute)) * MINUTE + Math.round(Number(second.replace(',', '.')) * 1000);

function readFreely(written: string): WrittenTime | undefined {
  const text = plain(written)
    .replace(/\b(?:12 )?(?:noon|midday)\b/, '12:00')
    .replace(/\b(?:12 )?midnight\b/, '0:00');
  let found: RegExpExecArray | null = null;
  for (const pattern of CLOCKS) found ??= pattern.exec(text);
  if (!found) {
    const day = readWrittenDay(text);
    return day && { day };
  }
  const { hour, minute, second, meridiem, offset: zone } = found.groups ?? {};
  if (meridiem && Number(hour) > 12) return undefined;
  const clock = clockOf(meridiem ? (Number(hour) % 12) + (meridiem === 'p' ? 12 : 0) : Number(hour), minute, second);
  const offset = offsetOf(zone);
  if (clock > DAY || Math.abs(offset ?? 0) > 14 * 60 * MINUTE) return undefined;
  const rest = `${text.slice(0, found.index)} ${text.slice(found.index + found[0].length)}`.trim();
  if (rest === '') return { clock, offset };
  const day = readWrittenDay(rest);
  return day && { day, clock, offset };
}

export function readWrittenTime(text: string): WrittenTime | undefined {
  const iso = ISO.exec(text);
  if (!iso) return text.length > LONGEST ? undefined : readFreely(text);
  const day = { numbers: [Number(iso[2]), Number(iso[3])], eitherWay: false, year: Number(iso[1]) } as const;
  return { day, clock: clockOf(Number(iso[4]), iso[5], iso[6]), offset: offsetOf(iso[7]) };
}

/** For a column of dates, where 04.03 is not a time of day. */
export function readWrittenDate(text: string): WrittenTime | undefined {
  const written = readWrittenTime(text);
  if (written?.day || text.length > LONGEST) return written;
  const day = readWrittenDay(plain(text));
  return day && { day };
}
