import { TextDecoder } from 'node:util';
import { UnreadableFile } from '../schedule.js';
import { quoted } from './flaw.js';

const CR = 0x0d;

/** Some writers fold lines by bytes, in the middle of a letter, and RFC 5545 (3.1) has readers put that right. */
function rejoinLetters(given: Uint8Array): Uint8Array {
  const bytes = Buffer.from(given.buffer, given.byteOffset, given.length);
  const pieces: Uint8Array[] = [];
  let from = 0;
  for (let fold = bytes.indexOf('\n '); fold >= 0; fold = bytes.indexOf('\n ', fold + 2)) {
    const continuesLetter = (bytes[fold + 2] ?? 0) >> 6 === 0b10;
    if (!continuesLetter) continue;
    pieces.push(bytes.subarray(from, bytes[fold - 1] === CR ? fold - 1 : fold));
    from = fold + 2;
  }
  return from === 0 ? bytes : Buffer.concat([...pieces, bytes.subarray(from)]);
}

export function decode(bytes: Uint8Array, encoding = 'UTF-8'): string {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    return decoder.decode(decoder.encoding === 'utf-8' ? rejoinLetters(bytes) : bytes);
  } catch (error) {
    const advice = 'Name the encoding that it was saved in with the option "encoding", such as windows-1252.';
    switch ((error as NodeJS.ErrnoException).code) {
      case 'ERR_ENCODING_NOT_SUPPORTED':
        throw new UnreadableFile(`The file cannot be read as ${quoted(encoding)}. ${advice}`, 'encoding');
      case 'ERR_ENCODING_INVALID_ENCODED_DATA':
        throw new UnreadableFile(`The file is not in ${encoding}. ${advice}`, 'encoding');
      default:
        throw error;
    }
  }
}
