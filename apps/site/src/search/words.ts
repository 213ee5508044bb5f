// Text is cut into words here, for the index and for queries alike. SQLite's tokenizer only splits at the spaces.

const UNSPACED = ['Han', 'Hiragana', 'Katakana', 'Hangul', 'Thai', 'Lao', 'Khmer', 'Myanmar', 'Tibetan']
  .map((script) => `\\p{scx=${script}}`)
  .join('');
const LETTER = '[\\p{L}\\p{N}\\p{M}\\p{Extended_Pictographic}]';
const WORD = new RegExp(`((?:(?=[${UNSPACED}])${LETTER})+)|(?:(?![${UNSPACED}])${LETTER})+`, 'gu');
/** Marks that writers leave out at will. Those of Thai or Hindi, say, are part of the spelling. */
const ACCENT = /(?=\p{Mn})[\u0300-\u036f\u0591-\u05c7\u064b-\u0670\ufe00-\ufe0f]|\p{Cf}/gu;
/** Letters that Unicode does not take apart. */
const PLAIN: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ð: 'd', ı: 'i', ς: 'σ' };
const UNPLAIN = new RegExp(`[${Object.keys(PLAIN).join('')}]`, 'g');

const ASCII = /^[ -~]*$/;

/** Fewer would match almost every phone. */
export const LEAST_DIGITS = 3;
/** Letters past these are not compared. */
const LONGEST_WORD = 24;

/** Every script's digits lie in runs of ten, from zero. */
function asciiDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(code - before - 1))) before += 1;
  return String(before % 10);
}

function fold(text: string): string {
  if (ASCII.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll(ACCENT, '')
    .replaceAll(UNPLAIN, (letter) => PLAIN[letter] ?? letter)
    .replaceAll(/(?!\d)\p{Nd}/gu, asciiDigit)
    .normalize('NFC');
}

/** Without case, accents or punctuation. A script that has no spaces gets one between its characters. */
export function wordsOf(text: string): string[] {
  // The same, many times as fast, which counts where every value is read.
  if (ASCII.test(text)) return text.toLowerCase().match(/[a-z\d]+/g) ?? [];
  return Array.from(fold(text).matchAll(WORD), ([word, unspaced]) => (unspaced ? Array.from(word).join(' ') : word));
}

/** The "(0)" of "+49 (0)30" is not dialled. */
export function digitsOf(phone: string): string {
  return fold(phone).replace('(0)', '').replaceAll(/\D/g, '');
}

/**
 * The tokens that find a word as it is being typed. FTS5's own search by prefix gathers every hit before it gives the
 * first, which is slow for a common word.
 */
export function beginningsOf(word: string): string[] {
  if (word.includes(' ')) return [word];
  let beginning = '';
  return Array.from(word, (letter) => (beginning += letter)).slice(0, LONGEST_WORD);
}

/** Overlapping groups of digits. As a phrase, they find any part of a number. */
export function digitGroupsOf(digits: string): string {
  const count = Math.max(0, digits.length - LEAST_DIGITS + 1);
  return Array.from({ length: count }, (_, start) => digits.slice(start, start + LEAST_DIGITS)).join(' ');
}
