import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { TestContext } from 'vitest';

const NO_DATA = 'ROOMLOG_TEST_DATA must name a folder with rrule/vectors.json';

export interface Vector {
  id: string;
  rule: string;
  dtstart: string;
  zone: string | null;
  complete: boolean;
  confirmedBy: string[];
  expected: string[];
  exdate?: string[];
}

/** The examples of RFC 5545 and of libical. Without them a test is skipped, except in CI. */
export async function readVectors(context: TestContext): Promise<Vector[]> {
  const folder = process.env.ROOMLOG_TEST_DATA;
  if (!folder && process.env.CI === 'true') throw new Error(NO_DATA);
  if (!folder) {
    console.warn(`SKIPPED: the recurrence vectors. ${NO_DATA}.`);
    return context.skip(NO_DATA);
  }
  const file = await readFile(join(folder, 'rrule', 'vectors.json'), 'utf8');
  return (JSON.parse(file) as { vectors: Vector[] }).vectors;
}
