import { isUtf8 } from 'node:buffer';
import { UnreadableFile } from '@roomlog/calendar';
import { quoted } from './grid.js';

const ADVICE =
  'Save it as "CSV UTF-8", or set encoding: windows-1252 for CSV from Excel in Western Europe and the Americas, ' +
  'or utf-16le for its "Unicode Text".';

function decoderOf(encoding: string): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(encoding);
  } catch {
    throw new UnreadableFile(`No encoding is called ${quoted(encoding)}. ${ADVICE}`, 'encoding');
  }
}

export function csvText(bytes: Uint8Array, encoding = 'utf-8'): string {
  const decoder = decoderOf(encoding);
  // Unless it streams, Node 20 reads windows-1252 as Latin-1, which has no € and no curly quotes.
  const text = decoder.decode(bytes, { stream: true }) + decoder.decode();
  // A sound UTF-8 file may hold the mark that stands for a bad byte.
  const fault = text.search(decoder.encoding === 'utf-8' && isUtf8(bytes) ? /\0/ : /[\0\uFFFD]/);
  if (fault < 0) return text;
  const lines = text.slice(0, fault).split(/\r\n?|\n/);
  const around = (lines.at(-1) ?? '').slice(-30) + (/^.{0,30}/.exec(text.slice(fault))?.[0] ?? '');
  const value = quoted(around.replaceAll('\0', '␀'));
  throw new UnreadableFile(
    `The file is not ${decoder.encoding.toUpperCase()} text: line ${lines.length} has ${value}. ${ADVICE}`,
    'encoding',
  );
}
