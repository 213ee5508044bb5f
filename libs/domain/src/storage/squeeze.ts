import { deflateRawSync, inflateRawSync } from 'node:zlib';

/** Pages are small, and zlib's own sizes would cost more to set up than to use. */
const SMALL = { level: 2, windowBits: 12, memLevel: 5, chunkSize: 4000 };

/** Gives its bytes as a string, which has a tenth of a buffer's overhead. */
export function squeeze(page: unknown): string {
  return deflateRawSync(JSON.stringify(page), SMALL).toString('latin1');
}

export function unsqueeze(bytes: string): unknown {
  return JSON.parse(inflateRawSync(Buffer.from(bytes, 'latin1'), SMALL).toString());
}
