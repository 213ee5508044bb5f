import { UnreadableFile } from '../schedule.js';

const CR = 0x0d;

/** Some writers fold lines by bytes, in the middle of a letter, and RFC 5545 (3.1) has readers put that right. */
export function rejoinLetters(given: Uint8Array): Uint8Array {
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

/** The text with one property on each line, and a line feed before each. */
export function unfold(text: string): string {
  const unfolded = `\n${text.trimStart()}`.replaceAll(/\r?\n[ \t]/g, '');
  if (/\nBEGIN:VCALENDAR[ \t\r]*\n/i.test(unfolded)) return unfolded;
  throw new UnreadableFile('This is not an iCalendar file: it has no line BEGIN:VCALENDAR.');
}
