import { fork } from 'node:child_process';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { UnreadableFile } from '@roomlog/calendar';
import pLimit from 'p-limit';
import type { Cells, Grid } from './grid.js';
import type { WorkbookAnswer, WorkbookQuestion } from './workbook-process.js';

export interface WorkbookLimits {
  readonly unpackedMegabytes: number;
  readonly heapMegabytes: number;
  readonly seconds: number;
}

/** Room for a few hundred thousand rows of twenty columns. */
const LIMITS: WorkbookLimits = { unpackedMegabytes: 400, heapMegabytes: 1024, seconds: 300 };

/** Each process may take all of its heap. */
const inTurn = pLimit(2);

const ADVICE = 'Save the sheet with the bookings as CSV.';

/**
 * The reader works for seconds without a pause, and a small file can make it fill the memory. A thread would not do, as
 * one that runs out can take its process with it. There is no answer if it was stopped.
 */
function askProcess(bytes: Uint8Array, limits: WorkbookLimits): Promise<WorkbookAnswer | undefined> {
  // Tests run the source, which Node cannot load by itself.
  const isSource = import.meta.url.endsWith('.ts');
  const child = fork(join(import.meta.dirname, `workbook-process.${isSource ? 'ts' : 'js'}`), {
    execArgv: [`--max-old-space-size=${limits.heapMegabytes}`, ...(isSource ? ['--import=tsx'] : [])],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    timeout: limits.seconds * 1000,
  });
  return new Promise<WorkbookAnswer | undefined>((resolve, reject) => {
    child.once('message', (answer) => resolve(answer as WorkbookAnswer));
    child.on('error', reject);
    child.once('close', (code) => (code === 1 ? reject(new Error('the workbook reader failed')) : resolve(undefined)));
    child.send({ bytes, mostBytes: limits.unpackedMegabytes * 2 ** 20 } satisfies WorkbookQuestion);
  }).finally(() => child.kill());
}

/** Each sheet by its name, in order. A date cell becomes ISO text without an offset. */
export async function workbookGrids(bytes: Uint8Array, limits = LIMITS): Promise<Map<string, Grid>> {
  const answer = await inTurn(() => askProcess(bytes, limits));
  if (answer === undefined) {
    throw new UnreadableFile(`The workbook has too many cells to read, counting the empty ones between. ${ADVICE}`);
  }
  if (answer === 'too-large') {
    throw new UnreadableFile(`The workbook unpacks to more than ${limits.unpackedMegabytes} MB. ${ADVICE}`);
  }
  if ('damage' in answer) {
    throw new UnreadableFile(`The file is not an xlsx workbook, or it is damaged (${answer.damage}). ${ADVICE}`);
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
