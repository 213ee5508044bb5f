import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { brokers } from '../kafka/shared-broker.js';
import { freePorts } from '../system/free-ports.js';
import { scratchFolder } from '../system/scratch-folder.js';
import { BLOCK, read, ROOT } from './pages.js';

const readme = read('README.md');
const blocks = Array.from(readme.matchAll(BLOCK), ([, , code = '']) => code);
const lineWith = (words: string) => blocks.flatMap((code) => code.split('\n')).find((line) => line.includes(words))!;

/** Runs a line of the README until it says that it is ready. This run of the tests has done npm's set-up. */
async function start(line: string, variables: Record<string, string>) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('ROOMLOG_'));
  const own = { npm_config_ignore_scripts: 'true', ROOMLOG_DATA: scratchFolder(), ...variables };
  const shell = spawn('sh', ['-c', line], {
    cwd: ROOT,
    env: { ...Object.fromEntries(inherited), ...own },
    detached: true,
  });
  const closed = once(shell, 'close');
  let said = '';
  const ready = new Promise((resolve, reject) => {
    for (const stream of [shell.stdout, shell.stderr])
      stream.on('data', (text) => (said += text).includes('Roomlog is ready') && resolve(said));
    void closed.then(() => reject(new Error(said)));
  });
  await ready;
  return {
    urls: said.match(/http:\S+:\d+$/gm) ?? [],
    async [Symbol.asyncDispose]() {
      process.kill(-shell.pid!, 'SIGINT');
      await closed;
    },
  };
}

test("the README's first steps give what it shows, but on a port of their own", async () => {
  const [port] = await freePorts(1);
  const here = (text: string) => text.replaceAll(':3000', `:${port}`);
  await using _roomlog = await start(lineWith('--sample'), { ROOMLOG_PORT: `${port}` });
  const example = blocks.find((code) => code.includes('curl'))!;

  const { stdout } = await promisify(execFile)('sh', ['-c', here(example)]);

  const [answers, shown] = [stdout.trim().split('\n'), example.match(/(?<=^# ).*/gm) ?? []];
  expect(answers).toHaveLength(shown.length);
  for (const [index, line] of shown.entries())
    for (const field of line.match(/"\w+":("[^"…]+"|\d+)/g) ?? []) expect(answers[index]).toContain(field);
  for (const [, url = ''] of readme.matchAll(/<(http:\/\/127[^>]+)>/g))
    expect((await fetch(here(url), { headers: { accept: 'text/html' } })).status, url).toBe(200);
});

test.skipIf(!brokers)('its start on Kafka serves three sites', async () => {
  const line = lineWith('--brokers').replace('127.0.0.1:9092', String(brokers));
  await using roomlog = await start(line, { ROOMLOG_PORT: '0', ROOMLOG_PREFIX: `readme-${randomUUID()}-` });

  const answers = await Promise.all(roomlog.urls.map((url) => fetch(`${url}/health/ready`)));

  expect(answers.map(({ status }) => status)).toEqual([200, 200, 200]);
});
