import type { IncomingMessage } from 'node:http';
import { Problem } from '../http/problem.js';

const MAX_MEBIBYTES = 25;
const MAX_BYTES = MAX_MEBIBYTES * 1024 * 1024;

const tooLarge = (): Problem => new Problem(413, 'payload-too-large', `A photo can be ${MAX_MEBIBYTES} MiB at most.`);

export async function readUpload(request: IncomingMessage): Promise<Buffer> {
  if (Number(request.headers['content-length']) > MAX_BYTES) throw tooLarge();
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      bytes += chunk.length;
      if (bytes > MAX_BYTES) break;
      chunks.push(chunk);
    }
  } catch {
    throw new Problem(400, 'invalid-request', 'The upload broke off.');
  }
  if (bytes <= MAX_BYTES) return Buffer.concat(chunks);
  // The rest is thrown away, or a client that is still sending would never read the answer.
  request.resume();
  throw tooLarge();
}
