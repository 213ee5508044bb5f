import { deflateRawSync, inflateRawSync } from 'node:zlib';

export function squeeze(text: string): Uint8Array {
  // A copy, as zlib's answer is a slice of a far larger buffer.
  return new Uint8Array(deflateRawSync(text, { level: 2 }));
}

export function unsqueeze(bytes: Uint8Array): string {
  return inflateRawSync(bytes).toString();
}
