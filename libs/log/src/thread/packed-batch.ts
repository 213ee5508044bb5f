import type { LogBatch } from '../log.js';

/** A batch in a few flat arrays, which cross between threads far faster than an object for each record. */
export interface PackedBatch {
  readonly from: number;
  readonly next: number;
  readonly keys: (string | null)[];
  /** The offset, time and length of each record. */
  readonly numbers: number[];
  readonly values: Uint8Array;
}

export function pack({ from, next, records }: LogBatch): PackedBatch {
  // Not Buffer.concat, whose small results are views of a pool that would be copied whole.
  const values = new Uint8Array(records.reduce((bytes, { value }) => bytes + value.length, 0));
  const numbers: number[] = [];
  let at = 0;
  for (const { offset, time, value } of records) {
    numbers.push(offset, time, value.length);
    values.set(value, at);
    at += value.length;
  }
  return { from, next, keys: records.map(({ key }) => key), numbers, values };
}

export function unpack({ from, next, keys, numbers, values }: PackedBatch): LogBatch {
  let at = values.byteOffset;
  const records = keys.map((key, index) => {
    const value = Buffer.from(values.buffer, at, numbers[3 * index + 2]);
    at += value.length;
    return { offset: numbers[3 * index] ?? 0, time: numbers[3 * index + 1] ?? 0, key, value };
  });
  return { from, next, records };
}
