import { open, rename, rm, stat } from 'node:fs/promises';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { problem } from '@roomlog/contracts';
import { Agent } from 'undici';
import { UsageError } from '../flags.js';
import { forTheTerminal } from '../import/import-flags.js';
import { API, failureKind } from '../load/site-client.js';
import { tokenOf } from '../site-flags.js';
import { formatOf, pathOf, type ExportFlags, type ListName } from './export-flags.js';

async function* fetchFile(origin: string, path: string, token: string, signal?: AbortSignal): AsyncIterable<Buffer> {
  const agent = new Agent();
  try {
    const headers = { authorization: `Bearer ${token}` };
    const { statusCode, body } = await agent.request({ origin, method: 'GET', path: API + path, headers, signal });
    if (statusCode === 200) return yield* body;
    const { data } = problem.safeParse(await body.json().catch(() => undefined));
    throw new UsageError(data ? forTheTerminal(data.detail) : `${origin} answered ${statusCode}`);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw new UsageError(`no whole file came from ${origin} (${failureKind(error)})`);
  } finally {
    await agent.destroy();
  }
}

/** A failure leaves no half of a file, and an older one of that name as it was. */
async function saveWhole(content: AsyncIterable<Buffer>, path: string): Promise<void> {
  // A rename would put a file in the place of a pipe or a device.
  if ((await stat(path).catch(() => undefined))?.isFile() === false)
    throw new UsageError(`${path} is not a file. Leave --output out to write to standard output`);
  const unfinished = `${path}.${process.pid}.part`;
  const file = await open(unfinished, 'wx');
  try {
    await pipeline(content, file.createWriteStream());
    await rename(unfinished, path);
  } finally {
    await rm(unfinished, { force: true });
  }
}

export async function runExport(
  list: ListName,
  flags: ExportFlags,
  signal?: AbortSignal,
  stdout: Writable & { isTTY?: boolean } = process.stdout,
): Promise<void> {
  const { url, output } = flags;
  const path = pathOf(list, flags);
  if (!output && stdout.isTTY && formatOf(flags) === 'xlsx')
    throw new UsageError('a terminal cannot show a workbook: name a file with --output');
  const content = fetchFile(url, path, await tokenOf(flags), signal);
  await (output ? saveWhole(content, output) : pipeline(content, stdout, { end: false }));
}
