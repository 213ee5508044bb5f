import { problemIn } from '../../api/problem.js';

const MAX_ATTEMPTS = 50;
/** Latin letters that have no accent to drop. */
const SPELLINGS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ı: 'i',
};

/** Ids are ASCII, so a name in another script gives a short code. The same name always gives the same id. */
export function proposeId(name: string, prefix = ''): string {
  const plain = name
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll(/\p{Mark}/gu, '')
    .replaceAll(/\P{ASCII}/gu, (letter) => SPELLINGS[letter] ?? letter);
  const words = plain.match(/[a-z\d]+/g) ?? [];
  const readable = words.length > 0 && words.join() !== 'directory' && !/(?![a-z])\p{Letter}/u.test(plain);
  const code = new TextEncoder().encode(plain.trim()).reduce((sum, byte) => (sum * 257 + byte) % 2_147_483_647, 7);
  return [prefix.slice(0, 20), words.join('-').slice(0, 32), readable ? '' : code.toString(36)]
    .filter(Boolean)
    .join('-');
}

/** An id that was typed is used as it is. A proposed one that is taken gets a number. */
export async function createWithId<Item>(
  typed: string,
  proposed: string,
  create: (id: string) => Promise<Item>,
): Promise<Item> {
  if (typed.trim()) return create(typed.trim());
  for (let attempt = 1; ; attempt++) {
    try {
      return await create(attempt === 1 ? proposed : `${proposed}-${attempt}`);
    } catch (error) {
      if (problemIn(error)?.code !== 'already-exists' || attempt === MAX_ATTEMPTS) throw error;
    }
  }
}
