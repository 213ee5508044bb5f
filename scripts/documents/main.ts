// Writes docs/openapi.json, as the built site serves it, and docs/asyncapi.json.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { format } from 'prettier';
import { env, ROOMLOG } from '../../bench/roomlog-server.js';
import { scratchFolder } from '../../bench/scratch-folder.js';
import { ROOT, startService } from '../../bench/service.js';
import { freePort } from '../../test/kafka/broker.js';
import { asyncApiDocument } from './asyncapi.js';

async function write(file: string, document: unknown): Promise<void> {
  await writeFile(join(ROOT, file), await format(JSON.stringify(document), { parser: 'json', printWidth: 120 }));
  console.log(`Wrote ${file}`);
}

await using data = await scratchFolder();
const port = await freePort();
const url = `http://127.0.0.1:${port}`;
await using _roomlog = await startService(
  process.execPath,
  [ROOMLOG, 'start', '--data', data.path, '--port', `${port}`],
  { env, isReady: async () => (await fetch(`${url}/health/ready`, { method: 'HEAD' })).ok },
);

await write('docs/openapi.json', await (await fetch(`${url}/api/v1/openapi.json`)).json());
await write('docs/asyncapi.json', asyncApiDocument());
