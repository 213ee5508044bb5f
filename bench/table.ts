import { type Row, TARGET_CALLERS } from './rows.js';
import type { Measurement } from './workload.js';
import { median } from './median.js';

/** A row at one number of callers, with each side's runs. */
export interface Comparison {
  readonly row: Row;
  readonly callers: number;
  readonly roomlog: readonly Measurement[];
  readonly peer: readonly Measurement[];
}

type Figure = Exclude<keyof Measurement, 'others' | 'notified'>;

const HEADINGS = [
  'work',
  'callers',
  'side',
  'decisions/s',
  'range',
  'bookings/s',
  'p50 ms',
  'p99 ms',
  'ratio',
  'target',
];
const TEXT_COLUMNS = new Set(['work', 'side', 'target']);

export const whole = (value: number): string => Math.round(value).toLocaleString('en');

function medianOf(runs: readonly Measurement[], figure: Figure): number {
  return median(runs.map((run) => run[figure]));
}

function figures(runs: readonly Measurement[]): string[] {
  const rates = runs.map(({ decisionsPerSecond }) => decisionsPerSecond);
  return [
    whole(median(rates)),
    `${whole(Math.min(...rates))}-${whole(Math.max(...rates))}`,
    whole(medianOf(runs, 'bookingsPerSecond')),
    medianOf(runs, 'p50').toFixed(2),
    medianOf(runs, 'p99').toFixed(2),
  ];
}

export function ratioOf({ roomlog, peer }: Comparison, figure: Figure = 'decisionsPerSecond'): number {
  return medianOf(roomlog, figure) / medianOf(peer, figure);
}

function verdicts(comparison: Comparison): string[] {
  const { target, lowerP99, aloneTarget } = comparison.row;
  const verdict = (goal: string, isMet: boolean): string => `${goal}, ${isMet ? 'met' : 'MISSED'}`;
  if (comparison.callers === 1 && aloneTarget) {
    const slower = ratioOf(comparison, 'p50');
    return [verdict(`p50 within ${aloneTarget} times: ${slower.toFixed(2)}`, slower <= aloneTarget)];
  }
  if (comparison.callers !== TARGET_CALLERS || !target) return [];
  const rate = verdict(`${target}`, ratioOf(comparison) >= target);
  return lowerP99 ? [rate, verdict('lower p99', ratioOf(comparison, 'p99') < 1)] : [rate];
}

function lines(comparison: Comparison): string[][] {
  const { row, callers, roomlog, peer } = comparison;
  return [
    [
      row.title,
      `${callers}`,
      'Roomlog',
      ...figures(roomlog),
      ratioOf(comparison).toFixed(2),
      verdicts(comparison).join('; '),
    ],
    ['', '', row.besidePlain ? 'Roomlog, plain bookings' : 'PostgreSQL', ...figures(peer), '', ''],
  ];
}

/** In Markdown, padded so that it reads well in a terminal too. */
export function markdown(
  headings: readonly string[],
  textColumns: ReadonlySet<string>,
  body: readonly string[][],
): string {
  const columns = headings.map((heading, index) => {
    const cells = body.map((line) => line[index] ?? '');
    const width = Math.max(heading.length, ...cells.map(({ length }) => length));
    return textColumns.has(heading)
      ? [heading, '-'.repeat(width), ...cells].map((cell) => cell.padEnd(width))
      : [heading, ':'.padStart(width, '-'), ...cells].map((cell) => cell.padStart(width));
  });
  const line = (index: number): string => `| ${columns.map((column) => column[index]).join(' | ')} |`;
  return Array.from({ length: body.length + 2 }, (_, index) => line(index)).join('\n');
}

export function table(comparisons: readonly Comparison[]): string {
  return markdown(HEADINGS, TEXT_COLUMNS, comparisons.flatMap(lines));
}

/** What each row with subscribers posted, and how long after its run that was done. */
export function notesOnNotifying(comparisons: readonly Comparison[]): string[] {
  return comparisons.flatMap(({ row, roomlog }) => {
    const runs = roomlog.flatMap(({ notified }) => notified ?? []);
    if (runs.length === 0) return [];
    const perBooking = median(runs.map((run) => run.perBooking)).toFixed(2);
    const catchUp = median(runs.map((run) => run.catchUpSeconds)).toFixed(2);
    return `${row.title}: ${perBooking} notifications a booking. The ${catchUp} s until the last was in its inbox count.`;
  });
}

export function describe({ decisionsPerSecond, p50, p99, others }: Measurement): string {
  const undecided = Object.keys(others).length > 0 ? `; NOT DECISIONS: ${JSON.stringify(others)}` : '';
  return `${whole(decisionsPerSecond)} decisions/s, p50 ${p50.toFixed(2)} ms, p99 ${p99.toFixed(2)} ms${undecided}`;
}
