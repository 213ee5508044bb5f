import type { Command, Instant } from '@roomlog/contracts';

const MINUTE = 60_000;
export const REMEMBERED_FOR = 7 * 24 * 60 * MINUTE;

/** The commands that could still arrive again. */
export interface SeenCommands {
  /** The decision on each. */
  readonly decisions: Map<string, number>;
  /** Their ids, by the minute after which they may be forgotten. */
  readonly expiring: Map<number, string[]>;
}

const minuteOf = (instant: Instant): number => Math.floor(instant / MINUTE);

export function remember(seen: SeenCommands, command: Command, decision: number, clock: Instant): void {
  // Past its deadline a second copy is late, and so needs no memory.
  const minute = minuteOf(Math.max(clock, command.deadline) + (command.remember ? REMEMBERED_FOR : 0));
  seen.decisions.set(command.id, decision);
  const ids = seen.expiring.get(minute);
  if (ids) ids.push(command.id);
  else seen.expiring.set(minute, [command.id]);
}

export function forgetExpired(seen: SeenCommands, before: Instant, clock: Instant): void {
  if (minuteOf(before) === minuteOf(clock)) return;
  for (const [minute, ids] of seen.expiring) {
    if (minute >= minuteOf(clock)) continue;
    for (const id of ids) seen.decisions.delete(id);
    seen.expiring.delete(minute);
  }
}
