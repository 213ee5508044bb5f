// kafkajs's encoder takes a buffer for each field, sums in JavaScript, and groups by partition in quadratic time.
import { crc32c } from '@node-rs/crc32';
import type { NewRecord } from '../../log.js';
import { varintSize, type Reader, type Writer } from './bytes.js';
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

const PRODUCE = { key: 0, version: 7 };
const ALL_REPLICAS = -1;
const NONE = -1;
const BATCH_HEADER_BYTES = 61;
/** The most that a record's lengths, deltas and flags can take. */
const RECORD_OVERHEAD_BYTES = 23;

export interface Measured {
  readonly records: readonly NewRecord[];
  /** The bytes of each key and each value, in turn. */
  readonly lengths: readonly number[];
  /** No less than the records take in a batch. */
  readonly size: number;
}

export interface Parcel extends Place {
  readonly appends: readonly Measured[];
}

export interface Receipt {
  readonly errorCode: number;
  readonly baseOffset: number;
}

export function measure(records: readonly NewRecord[]): Measured {
  const lengths: number[] = [];
  let size = 0;
  for (const { key, value } of records) {
    const keyLength = Buffer.byteLength(key);
    const valueLength = Buffer.byteLength(value);
    lengths.push(keyLength, valueLength);
    size += keyLength + valueLength + RECORD_OVERHEAD_BYTES;
  }
  return { records, lengths, size };
}

/** One record batch for each partition, which the broker stores whole or not at all. */
export function produceExchange(parcels: readonly Parcel[], now: number, waitMs: number): Exchange<Receipt> {
  let size = 8 + placesSize(parcels);
  for (const { appends } of parcels) size += appends.reduce((sum, one) => sum + one.size, 4 + BATCH_HEADER_BYTES);

  // No transaction, and below no producer id: kafkajs's can lose acknowledged writes. The chain drops repeats.
  const writer = startRequest(PRODUCE, size).int16(NONE).int16(ALL_REPLICAS).int32(waitMs);
  writePlaces(writer, parcels, ({ appends }) => {
    const start = writer.int32(0).at;
    writeBatch(writer, appends, now);
    writer.buffer.writeInt32BE(writer.at - start, start - 4);
  });

  return { frame: endRequest(writer), decode: readReceipts };
}

function readReceipts(reader: Reader): Answers<Receipt> {
  return {
    places: readPlaces(reader, () => {
      const receipt = { errorCode: reader.int16(), baseOffset: reader.int64() };
      reader.skip(16); // the append's time, and the log's first offset
      return receipt;
    }),
    throttleMs: reader.int32(),
  };
}

/** https://kafka.apache.org/documentation/#recordbatch */
export function writeBatch(writer: Writer, appends: readonly Measured[], now: number): void {
  const count = appends.reduce((sum, { records }) => sum + records.length, 0);
  const afterLength = writer.int64(0).int32(0).at; // base offset, length
  const afterChecksum = writer.int32(NONE).int8(2).int32(0).at; // leader's epoch, format, checksum
  writer.int16(0).int32(count - 1); // attributes, last offset delta
  writer.int64(now).int64(now); // first and greatest time
  writer.int64(NONE).int16(NONE).int32(NONE); // producer's id, epoch and sequence
  writer.int32(count);

  let delta = 0;
  for (const { records, lengths } of appends) {
    let field = 0;
    for (const { key, value } of records) {
      const keyLength = lengths[field++] as number;
      const valueLength = lengths[field++] as number;
      writer.varint(3 + varintSize(delta) + varintSize(keyLength) + keyLength + varintSize(valueLength) + valueLength);
      writer.int8(0).int8(0).varint(delta++); // attributes, time delta, offset delta
      writer.varint(keyLength).text(key).varint(valueLength).text(value);
      writer.int8(0); // headers
    }
  }

  const { buffer, at } = writer;
  buffer.writeInt32BE(at - afterLength, afterLength - 4);
  buffer.writeUInt32BE(crc32c(buffer.subarray(afterChecksum, at)), afterChecksum - 4);
}
