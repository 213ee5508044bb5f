import { sha256, type Head } from '@roomlog/log';
import { UsageError } from '../flags.js';

// v1.NUMBERS.TAGS.SEAL: each partition's last decision, two characters of each one's hash, and a hash of all the heads.
// The seal is the proof, and the tags only say where to look. Its last characters tell a slip of the pen from tampering.

const FORMAT = 1;
const TAG = 2;
const SEAL = 27;
const CHECK = 3;

export interface Digest {
  readonly numbers: readonly number[];
  readonly tags: string;
  readonly seal: string;
}

const tagOf = ({ hash }: Head): string => hash.slice(0, TAG);
const sealOf = (heads: readonly Head[]): string =>
  sha256(heads.map(({ number, hash }) => `${number} ${hash}\n`).join('')).slice(0, SEAL);
const withCheck = (text: string): string => text + sha256(text).slice(0, CHECK);

export function digestOf(heads: readonly Head[]): string {
  const numbers = heads.map(({ number }) => number).join('-');
  return withCheck(`v${FORMAT}.${numbers}.${heads.map(tagOf).join('')}.${sealOf(heads)}`);
}

export function readDigest(given: string): Digest {
  const text = given.trim();
  const format = Number(/^v(\d+)\./.exec(text)?.[1]);
  if (format > FORMAT) throw new UsageError(`this digest has format ${format}, which needs a newer Roomlog`);
  const [, numbers, tags = '', seal = ''] = /^v1\.(\d+(?:-\d+)*)\.([\w-]+)\.([\w-]+)$/.exec(text) ?? [];
  if (!numbers || withCheck(text.slice(0, -CHECK)) !== text)
    throw new UsageError('--against needs a digest exactly as "audit verify" printed it: this one is mistyped');
  return { numbers: numbers.split('-').map(Number), tags, seal: seal.slice(0, SEAL) };
}

/**
 * What keeps the digest's history from being a prefix of the log.
 * @param heads each partition's decision with the digest's number or, if it ends before that, its last
 */
export function differencesFrom({ numbers, tags, seal }: Digest, heads: readonly Head[]): string[] {
  if (numbers.length !== heads.length)
    return [`the digest is of a log with ${numbers.length} partitions, and this one has ${heads.length}`];
  if (sealOf(heads) === seal) return [];
  const named = heads.flatMap((head, partition) => {
    const number = numbers[partition] ?? 0;
    if (head.number < number)
      return `partition ${partition} ends at decision ${head.number}, but had ${number} when the digest was taken`;
    if (tags.startsWith(tagOf(head), TAG * partition)) return [];
    return `partition ${partition}: decision ${number} is not the digest's, so it or one before it was rewritten`;
  });
  return named.length > 0 ? named : ["the history up to the digest's decisions was rewritten, in some partition"];
}
