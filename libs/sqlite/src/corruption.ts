import { EventEmitter } from 'node:events';

const byFile = new EventEmitter();

export const isCorruption = (error: unknown): boolean => /\bSQLITE_(CORRUPT|NOTADB)\b/.test(String(error));

/** Any query can be the one that meets a damaged page, and its caller is seldom who can mend that. */
export function whenCorrupt(file: string, listener: () => void): Disposable {
  byFile.on(`file:${file}`, listener);
  return { [Symbol.dispose]: () => void byFile.off(`file:${file}`, listener) };
}

export function noteFailure(file: string, error: unknown): void {
  if (isCorruption(error)) byFile.emit(`file:${file}`);
}
