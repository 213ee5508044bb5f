import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { entryOf, idOf, isBackground, isDraft } from '@roomlog/audit';
import type { LogOpener } from '@roomlog/backup';
import { isBookingEvent } from '@roomlog/domain';
import { firstIdOf, restorationOf, type LogClient } from '@roomlog/log';
import { UsageError } from '../flags.js';
import { oldestFirst } from './causal-order.js';

/** Of the lines that it prints. */
const FORMAT = 1;
const POLL = 200;
/** Opening a log costs far more than asking for its end. */
const REOPEN = 1000;

export interface FollowOptions {
  readonly after?: string;
  /** Whether to stop at the end of the log. */
  readonly once?: boolean;
  /** For a view of the embedded log, which stays at the moment when it was opened. */
  readonly reopen?: LogOpener;
  readonly signal?: AbortSignal;
}

/** Prints a line for each accepted decision. A commit is one line, however many rooms it spans. */
export async function follow(log: LogClient, options: FollowOptions, output: Writable = process.stdout): Promise<void> {
  const { after, once, reopen, signal } = options;
  const logId = await logIdOf(log);
  const numbers = await numbersIn(after, logId, log);
  let view: LogClient | undefined;

  async function more(): Promise<LogClient | undefined> {
    if (once || !(await sleep(reopen ? REOPEN : POLL, true, { signal }).catch(() => false))) return undefined;
    if (!reopen) return log;
    await view?.close();
    view = undefined;
    view = await reopen();
    if ((await logIdOf(view)) !== logId) throw new UsageError('the log was replaced: start again without --after');
    return view;
  }

  async function* lines(): AsyncIterable<string> {
    for await (const [partition, { decision }] of oldestFirst(log, more)) {
      if (decision.n <= (numbers[partition] ?? 0)) continue;
      numbers[partition] = decision.n;
      const entry = entryOf(partition, decision);
      const events = entry.events.filter((event) => !isBookingEvent(event) || !isDraft(event.booking));
      if (events.length === 0 || isBackground(entry)) continue;
      const { id: requestId, actor, site } = entry.command ?? {};
      const position = `${logId}.${numbers.join('.')}`;
      const line = {
        v: FORMAT,
        position,
        id: idOf(entry),
        at: decision.at,
        kind: entry.kind,
        requestId,
        actor,
        site,
        events,
      };
      yield `${JSON.stringify(line)}\n`;
    }
  }
  await pipeline(lines, output, { end: false }).finally(() => view?.close());
}

async function logIdOf(log: LogClient): Promise<string> {
  const logId = (await restorationOf(log))?.logId ?? (await firstIdOf(log));
  if (logId) return logId;
  throw new UsageError('this log is not set up yet: start a site on it first');
}

async function numbersIn(position: string | undefined, logId: string, log: LogClient): Promise<number[]> {
  if (position === undefined) return Array.from({ length: log.partitions }, () => 0);
  const [id, ...numbers] = position.split('.');
  const isWellFormed = /^[\w-]+(\.\d{1,12})+$/.test(position);
  if (isWellFormed && id !== logId)
    throw new UsageError('--after is a position in another log, or from before a restore: start again without it');
  if (!isWellFormed || numbers.length !== log.partitions)
    throw new UsageError('--after must be the "position" of a line, exactly as it was printed');
  const bounds = await log.bounds('events');
  if (numbers.some((number, partition) => Number(number) > (bounds[partition]?.end ?? 0)))
    throw new UsageError('--after lies beyond the end of this log');
  return numbers.map(Number);
}
