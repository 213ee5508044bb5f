import { TextDecoder } from 'node:util';
import { UnreadableFile } from './schedule.js';

/** A file's text, without its BOM. */
export function textOf(bytes: Uint8Array, encoding = 'UTF-8'): string {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    // Unless it streams, Node 20 reads Windows-1252 as Latin-1, and loses "€".
    return decoder.decode(bytes, { stream: decoder.encoding === 'windows-1252' });
  } catch (error) {
    const advice = 'Name the encoding that it was saved in with the option "encoding", such as windows-1252.';
    switch ((error as NodeJS.ErrnoException).code ?? '') {
      case 'ERR_ENCODING_NOT_SUPPORTED':
        throw new UnreadableFile(`The file cannot be read as ${quoted(encoding)}. ${advice}`, 'encoding');
      case 'ERR_ENCODING_INVALID_ENCODED_DATA':
        throw new UnreadableFile(`The file is not in ${encoding}. ${advice}`, 'encoding');
      default:
        throw error;
    }
  }
}

/** A value as a message shows it. */
export const quoted = (text: string): string => `"${text.length > 80 ? `${text.slice(0, 80)}…` : text}"`;
