import { median } from '../../bench/median.js';
import { markdown, whole } from '../../bench/table.js';
import { FAULTS, type Fault } from './faults.js';

export interface Stall {
  readonly fault: Fault;
  readonly seconds: number;
}

/** What each check found wrong. */
export type Verdict = Readonly<Record<string, readonly string[]>>;

export interface Findings {
  readonly seed: number;
  readonly stalls: Stall[];
  minutes: number;
  /** Why the run ended early. */
  cutShort?: string;
  counts?: Readonly<Record<string, number>>;
  verdict?: Verdict;
}

const SHOWN = 10;

export const misses = ({ fault: { target = Infinity }, seconds }: Stall): boolean => seconds >= target;

function stallTable(stalls: readonly Stall[]): string {
  const rows = FAULTS.flatMap((fault) => {
    const own = stalls.filter((stall) => stall.fault === fault);
    if (own.length === 0) return [];
    const times = own.map(({ seconds }) => seconds);
    const missed = own.filter(misses).length;
    const target = fault.target ? `under ${fault.target} s, ${missed > 0 ? `MISSED in ${missed}` : 'met'}` : '';
    return [[fault.name, String(own.length), median(times).toFixed(1), Math.max(...times).toFixed(1), target]];
  });
  return markdown(['fault', 'count', 'median stall, s', 'worst, s', 'target'], new Set(['fault', 'target']), rows);
}

function checkList(verdict: Verdict): string {
  const lines = Object.entries(verdict).flatMap(([check, wrongs]) => [
    `- ${check}: ${wrongs.length === 0 ? 'holds' : `BROKEN, ${wrongs.length} times`}`,
    ...wrongs.slice(0, SHOWN).map((wrong) => `  - ${wrong}`),
  ]);
  return lines.join('\n');
}

export function report({ seed, stalls, minutes, cutShort, counts, verdict }: Findings): string {
  const paragraphs = [
    `${stalls.length} faults in ${minutes.toFixed(1)} minutes, with the seed ${seed}.`,
    cutShort && `CUT SHORT: ${cutShort}`,
    stallTable(stalls),
    counts &&
      Object.entries(counts)
        .map(([what, count]) => `${what}: ${whole(count)}`)
        .join('; '),
    verdict ? checkList(verdict) : 'The history has NOT been checked.',
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}
