import { readdir, readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';

/** Each file under a folder whose bytes hold any of these words, in any case, with the word. */
export async function tracesIn(folder: string, words: readonly string[], only = /./): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const files = entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(folder, join(parentPath, name)));
  const traces: string[] = [];
  for (const file of files.filter((each) => only.test(each))) {
    // It can be deleted meanwhile.
    const bytes = (await readFile(join(folder, file), 'latin1').catch(() => '')).toLowerCase();
    traces.push(...words.filter((word) => bytes.includes(word.toLowerCase())).map((word) => `${file}: ${word}`));
  }
  return traces;
}
