import { DECISION_FORMAT, type Decision } from '@roomlog/contracts';
import { LogEndedError, type LogClient, type LogRecord } from '../log.js';
import { NO_HASH, readSeal, type Head } from './seal.js';

/** Where a reader stands in a partition of `events`. It is all that one needs to go on later. */
export interface ChainPosition extends Head {
  readonly headOffset: number;
  readonly nextOffset: number;
  /** The hash of the record just skipped, whose children are skipped too. */
  readonly skipped: string | null;
}

export const CHAIN_START: ChainPosition = { number: 0, hash: NO_HASH, headOffset: -1, nextOffset: 0, skipped: null };

export interface Link {
  readonly decision: Decision;
  readonly record: LogRecord;
  /** The record's value, decoded. */
  readonly text: string;
}

export function positionAfter({ decision, record }: Link): ChainPosition {
  return {
    number: decision.n,
    hash: decision.hash,
    headOffset: record.offset,
    nextOffset: record.offset + 1,
    skipped: null,
  };
}

export interface ChainBatch {
  readonly links: readonly Link[];
  readonly position: ChainPosition;
}

/** The history cannot be trusted, or understood, past this record. Its reader must stop. */
export class ChainHaltedError extends Error {
  constructor(partition: number, offset: number, problem: string) {
    super(`partition ${partition}, offset ${offset}: ${problem}`);
  }
}

/** Whether reading again could never help. */
export function isHalt(error: unknown): error is ChainHaltedError | LogEndedError {
  return error instanceof ChainHaltedError || error instanceof LogEndedError;
}

type Step = { position: ChainPosition; link?: Link } | { problem: string };

/** Retries and rivals leave only intact records. Garbage may have the next number, but not half of the head's hash too. */
function wasNext(text: string, { number, hash }: Head): boolean {
  if (text.includes(`"prev":"${hash}"`)) return true;
  const half = hash.length >> 1;
  return (
    text.includes(`,"n":${number + 1},`) && (text.includes(hash.slice(0, half)) || text.includes(hash.slice(half)))
  );
}

/** The first record to link to the head wins. What a writer that lost its partition left behind is skipped. */
function step(position: ChainPosition, record: LogRecord): Step {
  const text = record.value.toString();
  const seal = readSeal(record.value, text);
  const nextOffset = record.offset + 1;
  const expected = position.number + 1;

  if (!seal?.intact) {
    return wasNext(text, position)
      ? { problem: `decision ${expected} was altered` }
      : { position: { ...position, nextOffset } };
  }
  if (seal.prev === position.hash && seal.number === expected) {
    if (seal.format > DECISION_FORMAT) {
      return { problem: `decision ${expected} has format ${seal.format}, which needs a newer Roomlog` };
    }
    try {
      const link = { decision: JSON.parse(text) as Decision, record, text };
      return { link, position: positionAfter(link) };
    } catch {
      return { problem: `decision ${expected} is sealed, but is not JSON` };
    }
  }
  if (seal.number <= position.number || seal.prev === position.skipped) {
    return { position: { ...position, nextOffset, skipped: seal.hash } };
  }
  return {
    problem:
      seal.number === expected
        ? `decision ${expected} does not link to decision ${position.number}: one of the two was replaced`
        : `decision ${expected} is missing or unreadable, and decision ${seal.number} stands in its place`,
  };
}

/**
 * The decisions of a partition, for ever or until an offset.
 * @throws {ChainHaltedError} after it has given every decision before the damage.
 */
export async function* followChain(
  log: LogClient,
  partition: number,
  signal: AbortSignal,
  position: ChainPosition = CHAIN_START,
  untilOffset = Infinity,
): AsyncIterable<ChainBatch> {
  if (position.nextOffset >= untilOffset) return;
  for await (const { from, next, records } of log.read('events', partition, position.nextOffset, signal)) {
    if (from > position.nextOffset) {
      throw new ChainHaltedError(partition, position.nextOffset, `the records up to offset ${from} were deleted`);
    }
    const links: Link[] = [];
    for (const record of records) {
      const result = step(position, record);
      if ('problem' in result) {
        yield { links, position };
        throw new ChainHaltedError(partition, record.offset, result.problem);
      }
      position = result.position;
      if (result.link) links.push(result.link);
    }
    position = { ...position, nextOffset: next };
    yield { links, position };
    if (next >= untilOffset) return;
  }
}

/** The decisions of a partition, at least as far as it reaches now. */
export async function* readChain(
  log: LogClient,
  partition: number,
  position: ChainPosition = CHAIN_START,
  signal: AbortSignal = new AbortController().signal,
): AsyncIterable<ChainBatch> {
  const end = (await log.bounds('events'))[partition]?.end;
  yield* followChain(log, partition, signal, position, end);
}

export async function chainTip(log: LogClient, partition: number): Promise<ChainPosition> {
  let tip = CHAIN_START;
  for await (const { position } of readChain(log, partition)) tip = position;
  return tip;
}

/** Whether a saved position belongs to this log: its head must still lie where it was read. */
export async function holdsPosition(log: LogClient, partition: number, position: ChainPosition): Promise<boolean> {
  const end = (await log.bounds('events'))[partition]?.end ?? -1;
  if (position.nextOffset > end) return false;
  if (position.number === 0) return true;
  for await (const { records } of log.read('events', partition, position.headOffset, new AbortController().signal)) {
    const [head] = records;
    const seal = head?.offset === position.headOffset ? readSeal(head.value, head.value.toString()) : undefined;
    return seal?.intact === true && seal.hash === position.hash;
  }
  return false;
}
