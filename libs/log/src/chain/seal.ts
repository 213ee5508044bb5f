import { hash } from 'node:crypto';
import { DECISION_FORMAT, type DecisionBody } from '@roomlog/contracts';

// In every format a decision is stored as {"v":…,"n":…,"prev":"…", … ,"hash":"…"}, where `hash` covers the bytes
// before it. Its own hash lets a reader name an altered record, and refuse it, before any later one is written.

export interface Head {
  readonly number: number;
  readonly hash: string;
}

export interface Sealed extends Head {
  readonly text: string;
}

export interface Seal extends Head {
  readonly format: number;
  readonly prev: string;
  readonly intact: boolean;
}

const HASH_LENGTH = 43;
const TRAILER_LENGTH = ',"hash":""}'.length + HASH_LENGTH;
const HEADER = /^\{"v":(\d{1,9}),"n":(\d{1,15}),"prev":"([\w-]{43})",/;

export const NO_HASH = '0'.repeat(HASH_LENGTH);

export function sha256(content: string | Buffer): string {
  return hash('sha256', content, 'base64url');
}

export function seal(body: DecisionBody, head: Head): Sealed {
  const number = head.number + 1;
  const covered = `{"v":${DECISION_FORMAT},"n":${number},"prev":"${head.hash}",${JSON.stringify(body).slice(1, -1)}`;
  const digest = sha256(covered);
  return { number, hash: digest, text: `${covered},"hash":"${digest}"}` };
}

/** @param text the same bytes, decoded */
export function readSeal(bytes: Buffer, text: string): Seal | undefined {
  const [, format, number, prev] = HEADER.exec(text) ?? [];
  if (prev === undefined) return undefined;
  const digest = sha256(bytes.subarray(0, -TRAILER_LENGTH));
  const intact = text.endsWith(`,"hash":"${digest}"}`);
  return { format: Number(format), number: Number(number), prev, hash: digest, intact };
}
