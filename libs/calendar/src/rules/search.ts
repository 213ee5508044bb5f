import { DAY } from '@roomlog/domain';
import { allowedWeekdays, RRuleTemporal, type TemporalZonedDateTimeInput } from 'rrule-temporal';
import { InvalidRule, type Rule } from './rule.js';

/** Work is counted, not timed, so that a busy site gives the same answer as an idle one. */
const MAX_DATES = 1100;
const MAX_CANDIDATES = 1200;
const DAYS_IN = { DAILY: 1, WEEKLY: 7, MONTHLY: 31, YEARLY: 366 };

// These two short cuts try 400 years, for seconds and past every limit, to learn that a rule never matches.
Object.assign(RRuleTemporal.prototype, {
  yearlyDaysNeverMatch: () => false,
  hasPossibleYearDayWeekNoCombination: () => true,
});

export interface Found {
  readonly starts: number[];
  /** Earlier than was asked for if looking further would have taken too long. */
  readonly searchedTo: number;
  /** COUNT was reached. */
  readonly counted: boolean;
}

/** Given the nanoseconds, the library skips parsing the text. */
function inUtc(time: number): TemporalZonedDateTimeInput & { epochNanoseconds: bigint } {
  const epochNanoseconds = BigInt(time) * 1_000_000n;
  return { timeZoneId: 'UTC', epochNanoseconds, toString: () => `${new Date(time).toISOString()}[UTC]` };
}

function build(rule: Rule, start: number, last: number, count?: number): RRuleTemporal {
  // Spelling out the day that is implied puts the library on its fast path.
  const dayImplied = rule.FREQ === 'MONTHLY' && !rule.BYDAY && !rule.BYMONTHDAY;
  return new RRuleTemporal({
    freq: rule.FREQ,
    interval: rule.INTERVAL,
    wkst: rule.WKST,
    byDay: rule.BYDAY,
    byMonth: rule.BYMONTH,
    byMonthDay: dayImplied ? [new Date(start).getUTCDate()] : rule.BYMONTHDAY,
    byYearDay: rule.BYYEARDAY,
    byWeekNo: rule.BYWEEKNO,
    byHour: rule.BYHOUR,
    byMinute: rule.BYMINUTE,
    bySecond: rule.BYSECOND,
    bySetPos: rule.BYSETPOS,
    dtstart: inUtc(start),
    until: inUtc(last),
    count,
    cache: false,
    maxCandidateEvaluations: Math.max(MAX_CANDIDATES, (count ?? 0) + 200),
  });
}

/** What one day, week, month or year of the rule costs the library, in dates built. The weights are measured. */
function datesPerPeriod({ FREQ, BYDAY, BYMONTH, BYMONTHDAY, BYYEARDAY, BYWEEKNO, BYSETPOS }: Rule): number {
  const weekdays = BYDAY?.length ?? 1;
  // Plain daily and weekly rules take a path that needs only integers.
  if ((FREQ === 'DAILY' || FREQ === 'WEEKLY') && !BYMONTH && !BYMONTHDAY && !BYSETPOS) return 0.15;
  if (FREQ === 'DAILY') return BYSETPOS ? 1.5 : 0.5;
  if (FREQ === 'WEEKLY') return (1 + weekdays) * (BYSETPOS ? 1 : 0.5);
  if (FREQ === 'MONTHLY') return 1;
  const inWeek = BYDAY?.length ?? (BYMONTHDAY || BYYEARDAY ? 7 : 1);
  if (BYWEEKNO) return 8 + 2 * BYWEEKNO.length * (1 + inWeek);
  if (BYYEARDAY) return 4 + 3 * BYYEARDAY.length;
  if (!BYMONTH && BYDAY?.some((day) => day.length > 2)) {
    return BYDAY.reduce((dates, day) => dates + (day.length > 2 ? 3 : 106), 4);
  }
  return 1 + (BYMONTH?.length ?? (BYDAY || BYMONTHDAY ? 12 : 1));
}

function reach(rule: Rule, start: number): number {
  const periods = Math.max(MAX_DATES / datesPerPeriod(rule), 3);
  return start + Math.ceil(periods) * (rule.INTERVAL ?? 1) * DAYS_IN[rule.FREQ] * DAY;
}

/** Weeks spill over New Year, and the library overlooks those of the year before its start. So it starts earlier. */
function walkWeeks(given: Rule, first: number, from: number, last: number, limit: number): number[] {
  const date = new Date(first);
  const weekday = allowedWeekdays.at(date.getUTCDay() - 1) ?? 'MO';
  const rule = given.BYDAY || given.BYMONTHDAY || given.BYYEARDAY ? given : { ...given, BYDAY: [weekday] };
  const spills =
    date.getUTCMonth() === 0 &&
    date.getUTCDate() <= 3 &&
    build({ ...rule, INTERVAL: 2 }, first - 7 * DAY, first + 7 * DAY).next(new Date(first), true) !== null;
  const firstYear = date.getUTCFullYear() - (spills ? 1 : 0);
  const gap = new Date(from - 7 * DAY).getUTCFullYear() - firstYear;
  const year = firstYear + (gap > 0 ? gap - (gap % (rule.INTERVAL ?? 1)) : 0);
  const start = Math.max(first - (spills ? 7 * DAY : 0), Date.UTC(year, 0, 1) + (first % DAY));

  const starts: number[] = [];
  build(rule, start, last).all(({ epochMilliseconds: time }) => {
    if (time >= from) starts.push(time);
    return starts.length < limit;
  });
  return starts;
}

function walk(rule: Rule, first: number, from: number, last: number, limit: number): number[] {
  if (rule.BYWEEKNO) return walkWeeks(rule, first, from, last, limit);
  // Started from any of its occurrences, a rule goes on just the same.
  const start = from > first ? build(rule, first, last).next(new Date(from), true)?.epochMilliseconds : first;
  if (start === undefined) return [];
  // With a count in place of a callback it is many times faster.
  const found = build(rule, start, last, limit).all();
  return found.map((time) => time.epochMilliseconds);
}

/** The starts from `from` to `last`, both included, up to COUNT or else `limit`. UNTIL must be folded into `last`. */
export function findStarts(rule: Rule, first: number, from: number, last: number, limit: number): Found {
  if (last < from) return { starts: [], searchedTo: last, counted: false };
  try {
    const walkFrom = rule.COUNT ? first : from;
    const searchedTo = Math.min(last, reach(rule, walkFrom));
    const found = walk(rule, first, walkFrom, searchedTo, rule.COUNT ?? limit);
    return { starts: found.filter((time) => time >= from), searchedTo, counted: found.length === rule.COUNT };
  } catch (error) {
    // The library's limits have no error class.
    if (!(error instanceof Error && error.message.startsWith('Maximum '))) throw error;
    throw new InvalidRule('has too many candidates to work through: simplify it, or end it sooner');
  }
}
