import type { Command, Instant } from '@roomlog/contracts';

const MINUTE = 60_000;
export const REMEMBERED_FOR = 7 * 24 * 60 * MINUTE;
/** For how many of the clock's minutes, however far apart, it may yet turn out to have been ahead. */
const DOUBTED_FOR = 5;

/** The commands that could still arrive again. */
export interface SeenCommands {
  /** The decision on each. */
  readonly decisions: Map<string, number>;
  /** Their ids, by the minute after which they may be forgotten. */
  readonly expiring: Map<number, string[]>;
  /**
   * Those that came late, or that the clock leapt past, for each of its last minutes. If it is set back, a copy of one may
   * be in time after all.
   */
  readonly doubtful: Map<string, number>[];
}

const minuteOf = (instant: Instant): number => Math.floor(instant / MINUTE);

export function remember(seen: SeenCommands, command: Command, decision: number, clock: Instant): void {
  // Past its deadline a second copy is late, and so needs no memory.
  const until = Math.max(clock, command.deadline) + (command.remember ? REMEMBERED_FOR : 0);
  keep(seen, command.id, decision, minuteOf(until));
  if (command.deadline < clock) seen.doubtful.at(-1)?.set(command.id, decision);
}

function keep(seen: SeenCommands, id: string, decision: number, minute: number): void {
  seen.decisions.set(id, decision);
  const ids = seen.expiring.get(minute);
  if (ids) ids.push(id);
  else seen.expiring.set(minute, [id]);
}

export function forgetExpired(seen: SeenCommands, before: Instant, clock: Instant): void {
  if (minuteOf(before) === minuteOf(clock)) return;
  const leapt = minuteOf(clock) > minuteOf(before) + 1;
  const overtaken = new Map<string, number>();
  for (const [minute, ids] of seen.expiring) {
    if (minute >= minuteOf(clock)) continue;
    if (leapt) for (const id of ids) overtaken.set(id, seen.decisions.get(id) as number);
    for (const id of ids) seen.decisions.delete(id);
    seen.expiring.delete(minute);
  }
  if (seen.doubtful.push(overtaken) > DOUBTED_FOR) seen.doubtful.shift();
}

export function doubtfulDecision({ doubtful }: SeenCommands, id: string): number | undefined {
  return doubtful.findLast((decisions) => decisions.has(id))?.get(id);
}

/** The clock has been set back. */
export function recallDoubtful(seen: SeenCommands, clock: Instant): void {
  for (const decisions of seen.doubtful.toReversed()) {
    for (const [id, decision] of decisions)
      if (!seen.decisions.has(id)) keep(seen, id, decision, minuteOf(clock) + DOUBTED_FOR);
  }
}
