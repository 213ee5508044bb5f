import { once } from 'node:events';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { UnreadableFile } from '@roomlog/calendar';
import type { Cells, Grid } from './grid.js';
import type { WorkbookAnswer, WorkbookQuestion } from './workbook-thread.js';

export interface WorkbookLimits {
  readonly unpackedMegabytes: number;
  readonly heapMegabytes: number;
  readonly seconds: number;
}

/** Room for a few hundred thousand rows of twenty columns. */
const LIMITS: WorkbookLimits = { unpackedMegabytes: 400, heapMegabytes: 1024, seconds: 300 };

const ADVICE = 'Save the sheet with the bookings as CSV.';

function startThread(workerData: WorkbookQuestion, heapMegabytes: number): Worker {
  const entry = join(import.meta.dirname, 'workbook-thread');
  const options = { workerData, resourceLimits: { maxOldGenerationSizeMb: heapMegabytes } };
  if (!import.meta.url.endsWith('.ts')) return new Worker(`${entry}.js`, options);
  // Tests run the source, which a thread cannot load by itself.
  return new Worker(`require('tsx/cjs'); require(${JSON.stringify(`${entry}.ts`)})`, { ...options, eval: true });
}

/** The reader works for seconds without a pause, and a small file can make it fill the memory, so it gets a thread. */
async function askThread(bytes: Uint8Array, limits: WorkbookLimits): Promise<WorkbookAnswer> {
  const thread = startThread({ bytes, mostBytes: limits.unpackedMegabytes * 2 ** 20 }, limits.heapMegabytes);
  try {
    const [answer] = await once(thread, 'message', { signal: AbortSignal.timeout(limits.seconds * 1000) });
    return answer as WorkbookAnswer;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ERR_WORKER_OUT_OF_MEMORY' || code === 'ABORT_ERR') {
      throw new UnreadableFile(`The workbook has too many cells to read, counting the empty ones between. ${ADVICE}`);
    }
    throw new UnreadableFile(`The file is not an xlsx workbook, or it is damaged (${message}). ${ADVICE}`);
  } finally {
    await thread.terminate();
  }
}

/** Each sheet by its name, in order. A date cell becomes ISO text without an offset. */
export async function workbookGrids(bytes: Uint8Array, limits = LIMITS): Promise<Map<string, Grid>> {
  const answer = await askThread(bytes, limits);
  if (answer === 'too-large') {
    throw new UnreadableFile(`The workbook unpacks to more than ${limits.unpackedMegabytes} MB. ${ADVICE}`);
  }
  const grids = new Map<string, Grid>();
  for (const { name, pieces } of answer) {
    const grid: Cells[] = [];
    for (const piece of pieces) {
      grid.push(...(JSON.parse(piece) as Cells[]));
      await setImmediate();
    }
    grids.set(name, grid);
  }
  return grids;
}
