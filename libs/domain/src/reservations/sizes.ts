import {
  MAX_COMMAND_BYTES,
  MAX_DECISION_BYTES,
  type Excerpt,
  type FinalOutcome,
  type Question,
} from '@roomlog/contracts';
import type { Job } from './reservations.js';

// A decision that carries a job on cannot be swapped for a refusal, so each of its parts is bounded beforehand.

const MAX_ANSWER = 176 * 1024;
const MAX_KEYS = 48 * 1024;
/** What a move takes beside its key. */
const PER_KEY = 64;
/** For the envelopes of a record and of its messages. */
const SLACK = 16 * 1024;

/** So many of the largest periods, ids or entries fit beside a room's settings, and need not be measured. */
const FEW = 8;

const bytesOf = (part: unknown): number => Buffer.byteLength(JSON.stringify(part));

export function fitsIntoMessage(part: Question | Excerpt): boolean {
  const isSurelySmall =
    'key' in part
      ? part.periods.length + part.bookingIds.length <= FEW
      : part.bookings.length === 0 && part.entries.length <= FEW;
  return isSurelySmall || bytesOf(part) <= MAX_ANSWER;
}

export function fitIntoMoves(keys: readonly string[]): boolean {
  return keys.reduce((sum, { length }) => sum + length + PER_KEY, 0) <= MAX_KEYS;
}

/** Once it is decided, a commit must be deliverable, and be stored beside its request and the answer that led to it. */
export function fitsIntoCommit(outcome: FinalOutcome, { work, held }: Pick<Job, 'work' | 'held'>): boolean {
  const size = bytesOf(outcome);
  if (size < SLACK) return true;
  const answer = Math.max(0, ...Array.from(held.values(), (answered) => bytesOf(answered?.excerpt ?? 0)));
  return (
    size < MAX_COMMAND_BYTES - SLACK - MAX_KEYS / 2 &&
    size + bytesOf(work) + answer < MAX_DECISION_BYTES - MAX_KEYS - 3 * SLACK
  );
}
