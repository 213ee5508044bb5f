import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { fastify } from 'fastify';
import { expect, onTestFinished, test, vi } from 'vitest';
import { download } from './download.js';
import { everyPage } from './every-page.js';

async function serve(content: AsyncIterable<string>, name: (string | undefined)[] = ['bookings']): Promise<string> {
  const server = fastify({ forceCloseConnections: true });
  server.get('/', (_, reply) => download(reply, name, { type: 'text/csv', extension: 'csv', content }));
  onTestFinished(() => server.close());
  return server.listen({ host: '127.0.0.1', port: 0 });
}

function endless() {
  const ended = vi.fn();
  async function* content(): AsyncIterable<string> {
    try {
      for (;;) yield await nextTurn('row\r\n'.repeat(1000));
    } finally {
      ended();
    }
  }
  return {
    content: content(),
    untilEnded: () => vi.waitFor(() => expect(ended).toHaveBeenCalled(), { timeout: 20_000 }),
  };
}

test('a failure half way breaks the answer off', async () => {
  let fail = (): void => {};
  const begun = new Promise<void>((resolve) => (fail = resolve));
  async function* content(): AsyncIterable<string> {
    yield 'Title\r\nReview\r\n';
    await begun;
    throw new Error('the disk is gone');
  }

  const response = await fetch(await serve(content()));
  fail();

  expect(response.status).toBe(200);
  await expect(response.text()).rejects.toThrow('terminated');
});

test('it stops when the caller hangs up', async () => {
  const { content, untilEnded } = endless();
  const request = get(await serve(content));
  const [response] = (await once(request, 'response')) as [IncomingMessage];

  response.destroy();

  await untilEnded();
});

test('a HEAD request does not run it to its end, and its name is safe', async () => {
  const { content, untilEnded } = endless();
  const url = await serve(content, ['bookings', undefined, '../"a"\r\nb', '2031-10-06']);

  const { headers } = await fetch(url, { method: 'HEAD' });

  expect(headers.get('content-disposition')).toBe('attachment; filename="bookings-a-b-2031-10-06.csv"');
  await untilEnded();
});

test('a page is read only when the one before has been taken', async () => {
  const read = vi.fn(({ cursor = '' }) => ({ items: [cursor], next: cursor.length < 2 ? `${cursor}x` : null }));
  const seen = [];

  for await (const items of await everyPage(read)) seen.push([...items, read.mock.calls.length]);

  expect(seen).toEqual([
    ['', 1],
    ['x', 2],
    ['xx', 3],
  ]);
});
