import { keyOf } from './headings.js';

/** A date as it stands in a cell, before the rest of the file has said what it leaves open. */
export interface WrittenDay {
  /** The month and the day. If `eitherWay`, the two numbers as they come. */
  readonly numbers: readonly [number, number];
  readonly eitherWay: boolean;
  readonly year?: number;
  /** From 0 for Sunday. */
  readonly weekday?: number;
}

const LANGUAGES = ['en-US', 'en-GB', 'de', 'fr', 'es'];
const FILLERS = new Set('at on of the st nd rd th t um den am a le er de del la las el o'.split(' '));

function namesOf(part: 'month' | 'weekday', dates: number[], first: number): Map<string, number> {
  const formats = LANGUAGES.flatMap((language) =>
    (['long', 'short'] as const).map(
      (length) => new Intl.DateTimeFormat(language, { [part]: length, timeZone: 'UTC' }),
    ),
  );
  return new Map(
    formats.flatMap((format) => dates.map((date, index) => [keyOf(format.format(date)), first + index] as const)),
  );
}

const MONTHS = namesOf(
  'month',
  Array.from({ length: 12 }, (_, month) => Date.UTC(2023, month)),
  1,
).set('mrz', 3);
const WEEKDAYS = namesOf(
  'weekday',
  Array.from({ length: 7 }, (_, day) => Date.UTC(2023, 0, 1 + day)),
  0,
)
  .set('tues', 2)
  .set('thur', 4)
  .set('thurs', 4);

function yearOf(digits: string | undefined): number | undefined {
  if (digits === undefined) return undefined;
  return digits.length === 4 ? Number(digits) : digits.length === 2 ? 2000 + Number(digits) : Number.NaN;
}

/** Takes plain text, as `plain` gives it. */
export function readWrittenDay(text: string): WrittenDay | undefined {
  const digits: string[] = text.replace(/^(\d{4})(\d\d)(\d\d)(?!\d)/, '$1-$2-$3').match(/\d+/g) ?? [];
  const words = (text.match(/\p{L}+/gu) ?? []).filter((word) => !FILLERS.has(word));
  // "mar" is March, or a Tuesday in French and Spanish, which comes first.
  const named = digits.length < 3 ? MONTHS.get(words.at(-1) ?? '') : undefined;
  const others = named === undefined ? words : words.slice(0, -1);
  const weekday = WEEKDAYS.get(others[0] ?? '');
  if (others.length > (weekday === undefined ? 0 : 1)) return undefined;

  const yearFirst = digits[0]?.length === 4;
  const needed = named === undefined ? 2 : 1;
  const year = yearOf(yearFirst ? digits.shift() : digits.length > needed ? digits.pop() : undefined);
  if (digits.length !== needed || digits.some(({ length }) => length > 2) || Number.isNaN(year)) return undefined;
  const [first = 0, second = 0] = digits.map(Number);
  if (named !== undefined) return { numbers: [named, first], eitherWay: false, year, weekday };
  return { numbers: [first, second], eitherWay: !yearFirst && first !== second, year, weekday };
}
