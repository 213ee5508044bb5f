import { crc32c } from '@node-rs/crc32';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { NewRecord } from '../../log.js';
import { records } from '../testing/reading.js';
import { Writer } from './bytes.js';
import { measure, writeBatch } from './produce.js';
import { unpack } from './unpack.js';

function batchAt(offset: number, contents: NewRecord[]): Buffer {
  const measured = measure(contents);
  const writer = new Writer(61 + measured.size);
  writeBatch(writer, [measured], 1_800_000_000_000);
  writer.buffer.writeBigInt64BE(BigInt(offset));
  return writer.buffer.subarray(0, writer.at);
}

function read(from: number, ...batches: Buffer[]) {
  const { next, records: found } = unpack({ batches: Buffer.concat(batches), aborted: [] }, from, () => {});
  return { next, values: found.map(({ value }) => value.toString()), found };
}

test('any records come back as they went in, at any offset', () => {
  const text = fc.string({ unit: 'binary', maxLength: 300, size: 'max' });
  const contents = fc.array(fc.record({ key: text, value: text }), { minLength: 1, maxLength: 80, size: 'max' });
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 2 ** 50 }), contents, (base, sent) => {
      const { found } = read(base, batchAt(base, sent));

      expect(found.map((record) => ({ ...record, value: record.value.toString() }))).toEqual(
        sent.map((record, index) => ({ ...record, offset: base + index, time: 1_800_000_000_000 })),
      );
    }),
    { numRuns: 40 },
  );
});

test('a batch that is cut short is left for the next fetch', () => {
  const second = batchAt(1, records('b'));

  for (let length = 0; length < second.length; length++) {
    expect(read(0, batchAt(0, records('a')), second.subarray(0, length))).toMatchObject({ next: 1, values: ['a'] });
  }
});

test('a damaged batch gives empty values, and the next is read', () => {
  const damaged = batchAt(0, records('a', 'b'));
  damaged[damaged.length - 2]! ^= 1;

  expect(read(0, damaged, batchAt(2, records('c')))).toMatchObject({ next: 3, values: ['', '', 'c'] });
});

test('a batch that compaction has emptied still moves the position on', () => {
  const emptied = batchAt(5, []);
  emptied.writeInt32BE(3, 23); // its last offset delta
  emptied.writeUInt32BE(crc32c(emptied.subarray(21)), 17);

  expect(read(5, emptied)).toMatchObject({ next: 9, values: [] });
});
