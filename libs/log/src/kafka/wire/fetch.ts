import type { Reader } from './bytes.js';
import {
  endRequest,
  placesSize,
  readPlaces,
  startRequest,
  writePlaces,
  type Answers,
  type Exchange,
  type Place,
} from './exchange.js';

/** The first version that may carry zstd. */
const FETCH = { key: 1, version: 10 };
const NONE = -1;
const READ_COMMITTED = 1;
const PARTITION_BYTES = 1024 * 1024;
const ANSWER_BYTES = 16 * PARTITION_BYTES;

export interface Wanted extends Place {
  readonly offset: number;
}

export interface AbortedTransaction {
  readonly producerId: number;
  readonly firstOffset: number;
}

export interface Fetched {
  readonly errorCode: number;
  /** The offset up to which the partition can be read. */
  readonly end: number;
  readonly aborted: readonly AbortedTransaction[];
  /** Record batches, still packed. The first may start before the offset, and the last may be cut short. */
  readonly batches: Buffer;
}

/** The broker answers as soon as any of the partitions has a record, or else after the wait. */
export function fetchExchange(wanted: readonly Wanted[], waitMs: number): Exchange<Fetched> {
  const writer = startRequest(FETCH, 29 + placesSize(wanted) + 24 * wanted.length);
  writer.int32(NONE).int32(waitMs); // not a replica
  writer.int32(1).int32(ANSWER_BYTES).int8(READ_COMMITTED); // least and most bytes
  writer.int32(0).int32(NONE); // no fetch session
  writePlaces(writer, wanted, ({ offset }) => writer.int32(NONE).int64(offset).int64(NONE).int32(PARTITION_BYTES));
  writer.int32(0); // nothing for a session to forget

  return { frame: endRequest(writer), decode: readAnswers };
}

function readAnswers(reader: Reader): Answers<Fetched> {
  const throttleMs = reader.int32();
  reader.skip(6); // the session's error and id
  return { throttleMs, places: readPlaces(reader, () => readFetched(reader)) };
}

function readFetched(reader: Reader): Fetched {
  const errorCode = reader.int16();
  reader.skip(8); // the high watermark, which can lie beyond an open transaction
  const end = reader.int64();
  reader.skip(8); // the log's first offset
  const aborted: AbortedTransaction[] = [];
  for (let count = reader.int32(); count > 0; count--) {
    aborted.push({ producerId: reader.int64(), firstOffset: reader.int64() });
  }
  return { errorCode, end, aborted, batches: reader.bytes(Math.max(reader.int32(), 0)) };
}
