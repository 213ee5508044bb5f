import type { Check } from './check.js';
import type { Tally } from './tally.js';

export interface Speed {
  /** From the first request to the last answer. */
  readonly seconds: number;
  readonly decisions: number;
  readonly bookings: number;
  readonly decisionsPerSecond: number;
  readonly bookingsPerSecond: number;
  readonly latencyMilliseconds: Readonly<Record<'p50' | 'p90' | 'p99' | 'max', number>>;
  /** Requests that ended in anything but a booking or a clash, by kind. */
  readonly others: Readonly<Record<string, number>>;
}

/** What `--json` prints. */
export interface LoadReport extends Speed {
  readonly via: 'http' | 'kafka';
  readonly hotelId: string;
  readonly rooms: number;
  readonly callers: number;
  readonly producers: number;
  /** The requests a second that were asked for, if any were. */
  readonly rate?: number;
  readonly seed: number;
  /** From the last answer until a site's reads showed it. */
  readonly catchUpSeconds: number;
  readonly check: Check;
}

export function speedOf(tally: Tally, seconds: number): Speed {
  const { decisions, others } = tally;
  const bookings = tally.acknowledged.length;
  return {
    seconds,
    decisions,
    bookings,
    decisionsPerSecond: Math.round(decisions / seconds),
    bookingsPerSecond: Math.round(bookings / seconds),
    latencyMilliseconds: {
      p50: tally.latency(50),
      p90: tally.latency(90),
      p99: tally.latency(99),
      max: tally.latency(100),
    },
    others,
  };
}

/** Why the load failed, if it did. */
export function failure({ decisions, check }: Pick<LoadReport, 'decisions' | 'check'>): string | undefined {
  if (check.overlapping > 0 || check.missing > 0) {
    return `${count(check.overlapping)} bookings overlap, and ${count(check.missing)} acknowledged ones are missing`;
  }
  return decisions === 0 ? 'nothing was decided' : undefined;
}

export function count(value: number): string {
  return Math.round(value).toLocaleString('en');
}

type Row = [label: string, text: string];

export function inWords(report: LoadReport): string {
  const { check, producers, rate } = report;
  const failed = failure(report);
  const way = report.via === 'http' ? 'callers over HTTP' : 'commands in flight on Kafka';
  const latency = Object.entries(report.latencyMilliseconds).map(([name, value]) => `${name} ${value.toFixed(1)} ms`);
  const others = Object.entries(report.others).map(([kind, times]) => `${count(times)} × ${kind}`);
  const rows: Row[] = [
    [
      'Load',
      `${rate ? 'up to ' : ''}${count(report.callers)} ${way}, ${count(report.rooms)} rooms, ${report.seconds.toFixed(1)} s, seed ${report.seed}`,
    ],
    ...(producers > 1 ? [['Producers', `${producers} processes`] satisfies Row] : []),
    ...(rate ? [['Rate', `${count(rate)} requests a second, each timed from when it was due`] satisfies Row] : []),
    ['Decisions', `${count(report.decisionsPerSecond)} a second (${count(report.decisions)})`],
    ['Bookings', `${count(report.bookingsPerSecond)} a second (${count(report.bookings)})`],
    ['Clashes', count(report.decisions - report.bookings)],
    ['Latency', report.decisions > 0 ? latency.join(', ') : 'none'],
    ['Not counted', others.join(', ') || 'none'],
    ['Catching up', `${report.catchUpSeconds.toFixed(2)} s until reads showed the last answer`],
    ['Check', failed ? `FAILED: ${failed}` : 'passed: no two bookings overlap, and every acknowledged one exists'],
    ...check.examples.map((example): Row => ['', example]),
  ];
  return rows.map(([label, text]) => label.padEnd(13) + text).join('\n');
}
