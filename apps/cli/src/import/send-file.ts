import { createInterface } from 'node:readline';
import { IMPORT_LINES_TYPE, problem, type ImportLine } from '@roomlog/contracts';
import { Agent } from 'undici';
import { UsageError } from '../flags.js';
import { API, failureKind } from '../load/site-client.js';
import { forTheTerminal } from './import-flags.js';

export interface Sending {
  readonly url: string;
  readonly token: string;
  readonly query: URLSearchParams;
  readonly type: string;
  readonly bytes: Buffer;
}

/** Gives the lines of the site's answer, up to `end`. @throws {UsageError} if the import does not get there. */
export async function* sendFile({ url, token, query, type, bytes }: Sending): AsyncIterable<ImportLine> {
  const agent = new Agent();
  let why = 'the site hung up';
  try {
    const headers = { authorization: `Bearer ${token}`, 'content-type': type, accept: IMPORT_LINES_TYPE };
    const path = `${API}/imports?${query.toString()}`;
    const { statusCode, body } = await agent.request({ origin: url, method: 'POST', path, headers, body: bytes });
    if (statusCode !== 200) {
      const { data } = problem.safeParse(await body.json().catch(() => undefined));
      throw new UsageError(data ? forTheTerminal(data.detail) : `${url} answered ${statusCode}`);
    }
    // Hanging up gives an error too, once nobody reads.
    const lines = createInterface({ input: body }).on('error', () => {});
    for await (const text of lines) {
      const line = JSON.parse(text) as ImportLine;
      if (line.type === 'problem') throw new UsageError(line.problem.detail);
      yield line;
      if (line.type === 'end') return;
    }
  } catch (error) {
    if (error instanceof UsageError) throw error;
    why = failureKind(error);
  } finally {
    await agent.destroy();
  }
  throw new UsageError(`no whole answer came from ${url} (${why}). Run it again: no row is booked twice`);
}
