import { isUtf8 } from 'node:buffer';
import { quoted, textOf, UnreadableFile } from '@roomlog/calendar';

function notText(text: string, fault: number, encoding: string): UnreadableFile {
  const lines = text.slice(0, fault).split(/\r\n?|\n/);
  const around = (lines.at(-1) ?? '').slice(-30) + (/^.{0,30}/.exec(text.slice(fault))?.[0] ?? '');
  return new UnreadableFile(
    `The file is not ${encoding} text: line ${lines.length} has ${quoted(around.replaceAll('\0', '␀'))}. ` +
      'Save it as "CSV UTF-8", or set encoding: windows-1252 for CSV from Excel in Western Europe and the Americas, ' +
      'or utf-16le for its "Unicode Text".',
    'encoding',
  );
}

/** Where the bytes are not text, the error shows the place. */
export function csvText(bytes: Uint8Array, encoding: string | undefined): string {
  if (encoding === undefined && !isUtf8(bytes)) {
    const garbled = Buffer.from(bytes).toString();
    throw notText(garbled, garbled.indexOf('\uFFFD'), 'UTF-8');
  }
  const text = textOf(bytes, encoding);
  if (text.includes('\0')) throw notText(text, text.indexOf('\0'), encoding ?? 'UTF-8');
  return text;
}
