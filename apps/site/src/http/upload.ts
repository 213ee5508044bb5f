import type { IncomingMessage } from 'node:http';
import { Problem } from './problem.js';

/** @param what as a sentence begins with it */
export async function readUpload(request: IncomingMessage, what: string, mebibytes: number): Promise<Buffer> {
  const most = mebibytes * 1024 * 1024;
  const tooLarge = (): Problem => new Problem(413, 'payload-too-large', `${what} can be ${mebibytes} MiB at most.`);
  if (Number(request.headers['content-length']) > most) throw tooLarge();
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      bytes += chunk.length;
      if (bytes > most) break;
      chunks.push(chunk);
    }
  } catch {
    throw new Problem(400, 'invalid-request', 'The upload broke off.');
  }
  if (bytes <= most) return Buffer.concat(chunks);
  // The rest is thrown away, or a client that is still sending would never read the answer.
  request.resume();
  throw tooLarge();
}
