import { expect, test } from 'vitest';
import { problemOf, useHotelChain } from './hotel-chain.js';

const chain = useHotelChain({ sites: 1 });
const root = () => chain.system.sites[0].root;

type Operation = { summary: string; operationId: string; security?: object[]; responses: object };

async function operations() {
  const { body } = await root().get('/api/v1/openapi.json').expect(200);
  return Object.entries<Record<string, Operation>>(body.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method: method as 'get', ...operation })),
  );
}

test('every operation has a summary, its problems and an id of its own', async () => {
  const all = await operations();

  expect(all.filter(({ summary, responses }) => !summary || !('default' in responses))).toEqual([]);
  expect(new Set(all.map(({ operationId }) => operationId)).size).toBe(all.length);
});

test('it describes bodies and queries, and every reference leads somewhere', async () => {
  const { body, text } = await root().get('/api/v1/openapi.json');
  const { get, post } = body.paths['/api/v1/bookings'];

  expect(post.requestBody.content['application/json'].schema.required).toEqual(['roomId', 'start', 'end', 'title']);
  expect(get.parameters).toContainEqual(expect.objectContaining({ name: 'from', in: 'query' }));
  for (const [, path] of text.matchAll(/"\$ref":"#\/([^"]+)"/g)) expect(body).toHaveProperty(path!.split('/'));
});

test('every operation but these asks for a token, and refuses a caller without one', async () => {
  const all = await operations();

  expect(all.filter(({ security }) => !security).map(({ path }) => path)).toEqual([
    '/api/v1/sessions',
    '/api/v1/sites',
    '/health/ready',
    '/api/v1/unsubscribe',
    '/api/v1/unsubscribe',
  ]);
  for (const { method, path } of all.filter(({ security }) => security)) {
    expect(await problemOf(root()[method](path.replace('{id}', 'alder')))).toBe('401 not-signed-in');
  }
});

test('there is a browsable one, whose scripts the site serves', async () => {
  const page = await root().get('/api/docs').expect(200);
  const scripts = Array.from(page.text.matchAll(/<script src=['"]([^'"]+)/g), ([, src]) => src!);

  expect(scripts).not.toEqual([]);
  for (const script of scripts) {
    const { origin, pathname } = new URL(script, page.request.url);
    expect(origin).toBe(chain.system.sites[0].url);
    await root().get(pathname).expect(200);
  }
});

test('readiness needs no token', async () => {
  expect((await root().get('/health/ready').expect(200)).body).toEqual({ status: 'ready' });
});
