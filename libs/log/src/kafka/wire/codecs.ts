// kafkajs knows only gzip, and one batch in another codec would stop its partition.
import { gunzipSync } from 'node:zlib';
import { Decompress } from 'fzstd';
import { decompressFrameSync } from 'lz4-napi';
import { uncompressSync } from 'snappy';
import { Reader } from './bytes.js';

/** A batch that grows past this is treated as one that cannot be unpacked. */
const UNPACKED_LIMIT = 64 * 1024 * 1024;
const JAVA_SNAPPY = Buffer.from('\x82SNAPPY\0', 'latin1');

/** By the number in a batch's attributes. */
const CODECS: Readonly<Record<number, (packed: Buffer) => Buffer>> = {
  1: (packed) => gunzipSync(packed, { maxOutputLength: UNPACKED_LIMIT }),
  2: unsnappy,
  3: (packed) => decompressFrameSync(packed),
  4: unzstd,
};

export function decompress(codec: number, packed: Buffer): Buffer {
  const unpacked = CODECS[codec]?.(packed);
  if (!unpacked) throw new Error(`codec ${codec} is unknown`);
  checkSize(unpacked.length);
  return unpacked;
}

/** librdkafka writes one bare block. Java writes a header, and then blocks with their lengths. */
function unsnappy(packed: Buffer): Buffer {
  if (!packed.subarray(0, JAVA_SNAPPY.length).equals(JAVA_SNAPPY)) return uncompressSync(packed) as Buffer;
  const reader = new Reader(packed, 16);
  const blocks: Buffer[] = [];
  while (reader.at < packed.length) blocks.push(uncompressSync(reader.bytes(reader.int32())) as Buffer);
  return Buffer.concat(blocks);
}

function unzstd(packed: Buffer): Buffer {
  const blocks: Buffer[] = [];
  let size = 0;
  new Decompress((block) => {
    checkSize((size += block.length));
    blocks.push(Buffer.from(block));
  }).push(packed, true);
  return Buffer.concat(blocks);
}

function checkSize(size: number): void {
  if (size > UNPACKED_LIMIT) throw new RangeError('it is too large');
}
