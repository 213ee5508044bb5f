import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Validator } from '@seriousme/openapi-schema-validator';
import { expect, test } from 'vitest';
import { scratchFolder } from '../system/scratch-folder.js';
import { ADMIN_PASSWORD, startSystem } from '../system/start-system.js';
import { hours } from '../system/times.js';

const ROOT = join(import.meta.dirname, '../..');
const DOCUMENT = join(ROOT, 'docs/openapi.json');
const MANUAL = join(ROOT, 'docs/api.md');
const committed = () => JSON.parse(readFileSync(DOCUMENT, 'utf8'));

test('docs/openapi.json is valid', async () => {
  expect(await new Validator().validate(committed())).toEqual({ valid: true });
});

test('docs/openapi.json is current', async () => {
  await using system = await startSystem();
  const { body } = await system.sites[0].root.get('/api/v1/openapi.json').expect(200);

  expect(committed(), 'Run "npm run documents"').toEqual(body);
});

test("the manual's client, which a stock tool generates from it, compiles and books a room", async () => {
  const cwd = scratchFolder();
  const run = (tool: string, args: string[], variables = {}) =>
    promisify(execFile)(join(ROOT, 'node_modules/.bin', tool), args, { cwd, env: { ...process.env, ...variables } });
  const [, example = ''] = /^## Clients$[^]*?```ts\n([^]*?)```/m.exec(readFileSync(MANUAL, 'utf8')) ?? [];
  const { start, end } = hours(9, 10);
  writeFileSync(
    join(cwd, 'book.ts'),
    example.replace(/start: '.*?'/, `start: '${start}'`).replace(/end: '.*?'/, `end: '${end}'`),
  );
  writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }');
  await using system = await startSystem();
  await system.addHotel('berlin', ['berlin-cedar']);
  const variables = { ROOMLOG_URL: system.sites[0].url, ROOMLOG_PASSWORD: ADMIN_PASSWORD };

  await run('openapi-ts', ['--input', DOCUMENT, '--output', 'roomlog', '--no-log-file']);
  const types = ['--typeRoots', join(ROOT, 'node_modules/@types'), '--types', 'node', '--skipLibCheck'];
  await run('tsc', ['--noEmit', '--strict', '--module', 'preserve', ...types, 'book.ts']);
  const first = await run('tsx', ['book.ts'], variables);
  const second = await run('tsx', ['book.ts'], variables);

  const bookings = await system.sites[0].list<{ id: string }>('/bookings');
  expect(bookings).toMatchObject([{ roomId: 'berlin-cedar', title: 'Board meeting' }]);
  expect(first.stdout).toContain(bookings[0]?.id);
  expect(second.stdout).toContain('409');
});
