// kafkajs's decoder takes a promise and several objects for each record, and gives up on a batch that it cannot read.
import { crc32c } from '@node-rs/crc32';
import type { LogBatch, LogRecord } from '../../log.js';
import { Reader } from './bytes.js';
import { decompress } from './codecs.js';
import type { Fetched } from './fetch.js';

const EMPTY = Buffer.alloc(0);
const CODEC = 0x07;
const BROKER_TIME = 0x08;
const TRANSACTIONAL = 0x10;
const CONTROL = 0x20;
/** More records than a batch of a megabyte can hold, should a damaged header claim them. */
const MOST_BLANKS = 150_000;

export interface Unpacked extends LogBatch {
  /** The memory that the records keep alive. */
  readonly size: number;
}

interface Header {
  readonly baseOffset: number;
  readonly lastOffset: number;
  readonly checksum: number;
  readonly attributes: number;
  readonly firstTime: number;
  readonly greatestTime: number;
  readonly producerId: number;
  readonly count: number;
}

/** The committed records from an offset on. Each record of a batch that cannot be unpacked has an empty value. */
export function unpack(
  { batches, aborted }: Pick<Fetched, 'batches' | 'aborted'>,
  from: number,
  onUnreadable: (offset: number, error: unknown) => void,
): Unpacked {
  const records: LogRecord[] = [];
  let open = aborted;
  let next = from;
  let size = batches.length;

  for (let at = 0; at + 12 <= batches.length;) {
    const end = at + 12 + batches.readUInt32BE(at + 8);
    if (end > batches.length) break;
    const batch = batches.subarray(at, end);
    at = end;

    const header = readHeader(batch);
    const { baseOffset, attributes, producerId } = header;
    // From the header, not the last record: compaction may have taken that one, or all of them.
    next = Math.max(next, header.lastOffset + 1);

    if (attributes & (TRANSACTIONAL | CONTROL)) {
      const later = open.filter((one) => one.producerId !== producerId || one.firstOffset > baseOffset);
      const wasAborted = later.length < open.length;
      // A control record ends its producer's transaction.
      if (attributes & CONTROL) open = later;
      if (attributes & CONTROL || wasAborted) continue;
    }

    const before = records.length;
    try {
      if (crc32c(batch.subarray(21)) !== header.checksum) throw new Error('its checksum is wrong');
      const packed = attributes & CODEC && header.count > 0;
      const reader = packed ? new Reader(decompress(attributes & CODEC, batch.subarray(61))) : new Reader(batch, 61);
      if (packed) size += reader.buffer.length;
      readRecords(reader, header, from, records);
    } catch (error) {
      onUnreadable(baseOffset, error);
      records.length = before;
      const last = Math.min(header.lastOffset, baseOffset + MOST_BLANKS);
      for (let offset = Math.max(baseOffset, from); offset <= last; offset++) {
        records.push({ offset, time: header.greatestTime, key: null, value: EMPTY });
      }
    }
  }
  return { from, next, records, size };
}

/** https://kafka.apache.org/documentation/#recordbatch */
function readHeader(batch: Buffer): Header {
  const reader = new Reader(batch);
  const baseOffset = reader.int64();
  if (batch[16] !== 2 || batch.length < 61) {
    // A format from before Kafka 0.11. No checksum matches this one.
    const nothing = { attributes: 0, firstTime: 0, greatestTime: 0, producerId: -1, count: 1 };
    return { baseOffset, checksum: -1, lastOffset: baseOffset, ...nothing };
  }
  reader.skip(9); // length, leader's epoch, format
  const checksum = reader.int32() >>> 0;
  const attributes = reader.int16();
  const lastOffset = baseOffset + reader.int32();
  const firstTime = reader.int64();
  const greatestTime = reader.int64();
  const producerId = reader.int64();
  reader.skip(6); // producer's epoch and sequence
  return { baseOffset, checksum, lastOffset, attributes, firstTime, greatestTime, producerId, count: reader.int32() };
}

function readRecords(reader: Reader, header: Header, from: number, into: LogRecord[]): void {
  for (let left = header.count; left > 0; left--) {
    const end = reader.varint() + reader.at;
    reader.skip(1); // attributes
    const timeDelta = reader.varint();
    const offset = header.baseOffset + reader.varint();
    if (offset >= from) {
      const time = header.attributes & BROKER_TIME ? header.greatestTime : header.firstTime + timeDelta;
      const keyLength = reader.varint();
      const key = keyLength < 0 ? null : reader.text(keyLength);
      const valueLength = reader.varint();
      into.push({ offset, time, key, value: valueLength < 0 ? EMPTY : reader.bytes(valueLength) });
    }
    reader.skip(end - reader.at); // headers
  }
}
