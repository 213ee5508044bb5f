import type { Caller } from '../access/caller.js';
import { tag, type Words } from './entry.js';
import { beginningsOf, digitGroupsOf, digitsOf, LEAST_DIGITS, wordsOf } from './words.js';

/** An FTS5 query. Users' text enters only through `wordsOf` and `digitsOf`, which leave no quotes, and only in quotes. */
export type Match = string;
type Column = keyof Words;

const NOTHING: Match = 'tags:"§"';

export const anyOf = (matches: Match[]): Match => (matches.length > 0 ? `(${matches.join(' OR ')})` : NOTHING);
export const allOf = (matches: Match[]): Match => (matches.length > 0 ? `(${matches.join(' AND ')})` : NOTHING);
export const tagged = (...tags: string[]): Match => anyOf(tags.map((each) => `tags:"${each}"`));
export const atHotels = (ids: readonly string[]): Match => tagged(...ids.map((id) => tag('hotel', id)));

function wordMatch(word: string, columns: Column[]): Match {
  const matches: Match[] = [];
  const texts = columns.filter((column) => column === 'title' || column === 'note' || column === 'name');
  if (texts.length > 0) matches.push(`{${texts.join(' ')}}:"${beginningsOf(word).at(-1)}"`);
  if (columns.includes('number') && /^([a-z]{1,3}\d{3,}|\d{6,})$/.test(word)) matches.push(`number:"${word}"*`);
  return anyOf(matches);
}

/** A number may have been stored with its country code and be typed with its leading zero, or the other way round. */
function phoneMatch(digits: string, international: boolean): Match {
  const bare = digits.replace(/^0+/, '');
  const forms = new Set([digits]);
  if (bare.length > LEAST_DIGITS + 1) forms.add(bare);
  if (international && bare.length > 8) for (const code of [1, 2, 3]) forms.add(`0${bare.slice(code)}`);
  if (international && bare.length > 10) for (const code of [1, 2]) forms.add(bare.slice(code));
  return anyOf([...forms].map((form) => `phone:"${digitGroupsOf(form)}"`));
}

/** Every word must start a word of one of the columns. Groups of digits in a row may also be one phone number. */
function textMatch(text: string, columns: Column[]): Match {
  const occurrence = /^([a-z]{0,3}\d{6,})-(\d+)$/i.exec(text);
  const asNumber = occurrence && columns.includes('number') ? [`number:"${occurrence[1]}x${occurrence[2]}"`] : [];
  // Without its letter, it could be a phone too.
  if (asNumber.length > 0 && /^\D/.test(text)) return anyOf(asNumber);
  const groups: string[][] = [];
  for (const word of wordsOf(text.replace('(0)', ' '))) {
    const last = groups.at(-1);
    if (last && /^\d+$/.test(last.join('') + word)) last.push(word);
    else groups.push([word]);
  }
  const matches = groups.map((group) => {
    const asWords = allOf([...new Set(group)].map((word) => wordMatch(word, columns)));
    const joined = group.join('');
    if (!columns.includes('phone') || joined !== digitsOf(joined) || joined.length < LEAST_DIGITS) return asWords;
    return anyOf([asWords, phoneMatch(joined, text.includes('+') || joined.startsWith('00'))]);
  });
  return anyOf([...asNumber, allOf([...new Set(matches)])]);
}

/** Keeps to the bookings of which `sightOf` shows the caller everything. */
function inFullSight(match: Match, caller: Caller): Match {
  const served = caller.hotelsWhere('serve');
  return served === 'all' ? match : allOf([match, anyOf([tagged(tag('booker', caller.id)), atHotels(served)])]);
}

/** A booking is found only through what the privacy filter shows of it. */
export function bookingMatch(text: string, caller: Caller): Match {
  const everything = inFullSight(textMatch(text, ['number', 'title', 'note', 'name', 'phone']), caller);
  if (caller.hotelsWhere('serve') === 'all') return everything;
  const meeting = allOf([textMatch(text, ['number', 'title']), tagged(tag('public'))]);
  return anyOf([everything, meeting, textMatch(text, ['number'])]);
}

export function customerMatch(text: string, caller: Caller): Match {
  return inFullSight(textMatch(text, ['name', 'phone']), caller);
}
