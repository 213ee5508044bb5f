import { expect, test } from 'vitest';
import { useHotelChain } from './hotel-chain.js';

const chain = useHotelChain({ sites: 1 });
const root = () => chain.system.sites[0].root;

type Operation = { summary: string; operationId: string; security?: object[]; responses: object };

async function operations() {
  const { body } = await root().get('/api/v1/openapi.json').expect(200);
  return Object.entries<Record<string, Operation>>(body.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
  );
}

test('every operation has a summary, its problems and an id of its own', async () => {
  const all = await operations();

  expect(all.filter(({ summary, responses }) => !summary || !('400' in responses))).toEqual([]);
  expect(new Set(all.map(({ operationId }) => operationId)).size).toBe(all.length);
});

test('it describes bodies and queries, and every reference leads somewhere', async () => {
  const { body, text } = await root().get('/api/v1/openapi.json');
  const { get, post } = body.paths['/api/v1/bookings'];

  expect(post.requestBody.content['application/json'].schema.required).toEqual(['roomId', 'start', 'end', 'title']);
  expect(get.parameters).toContainEqual(expect.objectContaining({ name: 'from', in: 'query' }));
  for (const [, path] of text.matchAll(/"\$ref":"#\/([^"]+)"/g)) expect(body).toHaveProperty(path!.split('/'));
});

test('every operation but these asks for a token', async () => {
  const all = await operations();

  const open = all.filter(({ security }) => !security).map(({ path }) => path);
  expect(open.toSorted()).toEqual([
    '/api/v1/company-sign-in',
    '/api/v1/company-sign-in/return',
    '/api/v1/feeds/{id}/{secret}/calendar.ics',
    '/api/v1/password-links/preview',
    '/api/v1/password-links/use',
    '/api/v1/password-resets',
    '/api/v1/password-resets',
    '/api/v1/public/hotels/{id}',
    '/api/v1/public/hotels/{id}/free-times',
    '/api/v1/public/requests',
    '/api/v1/public/requests/cancel',
    '/api/v1/public/requests/confirm',
    '/api/v1/public/requests/state',
    '/api/v1/public/rooms/{id}/photos/{photoId}',
    '/api/v1/screens/pair',
    '/api/v1/sessions',
    '/api/v1/sites',
    '/api/v1/unsubscribe',
    '/api/v1/unsubscribe',
    '/health/ready',
  ]);
});

test.each([
  ['post /bookings', '201 202 400 401 403 404 408 409 410 413 415 422 429 431 500 503'],
  ['get /sites', '200 400 408 429 431 500 503'],
  ['post /sessions', '201 400 401 403 408 413 415 429 431 500 503'],
  ['get /requests/{id}', '200 201 202 400 401 403 404 408 409 410 412 413 414 422 429 431 500 503'],
])('%s names each status that it can have, and has no default that would cover all', async (route, statuses) => {
  const found = (await operations()).find(({ method, path }) => `${method} ${path.replace('/api/v1', '')}` === route);

  expect(Object.keys(found!.responses).join(' ')).toBe(statuses);
});

test('it gives the type of what is not JSON, and asks for no body that can be left out', async () => {
  const { paths } = (await root().get('/api/v1/openapi.json')).body;
  const typesOf = (path: string) => Object.keys(paths[`/api/v1${path}`].get.responses[200].content);

  expect(['/audit/export', '/rooms/{id}/photos/{photoId}', '/unsubscribe', '/stream'].map(typesOf)).toEqual([
    ['text/csv', 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet', 'application/jsonl'],
    ['image/webp'],
    ['text/html'],
    ['text/event-stream'],
  ]);
  expect(paths['/api/v1/bookings/{id}/cancel'].post.requestBody.required).toBe(false);
  expect(paths['/api/v1/bookings/{id}/extend'].post.requestBody.required).toBe(true);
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
  expect((await root().get('/health/ready').expect(200)).body).toEqual({ status: 'ready', cutOff: false, queued: 0 });
});
