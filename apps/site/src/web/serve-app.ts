import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fastifyStatic } from '@fastify/static';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Origins } from './origins.js';
import { contentSecurityPolicy, PLAIN_HEADERS } from './policy.js';

const NOT_THE_APP = /^(api|health)(\/|$)/;
const HASHED_FILE = /^assets\//;
/** No page's path looks like this, though one further down may: a room's id can hold a dot. */
const TOP_FILE = /^[\w-]+\.\w+$/;

/** These routes are outside Nest and its guard, so the app loads, and finds another site, while this one is not ready. */
export async function serveApp(fastify: FastifyInstance, folder: string, origins: Origins): Promise<void> {
  const root = resolve(folder);
  await fastify.register(fastifyStatic, { root, serve: false, preCompressed: true, cacheControl: false });

  async function sendPage(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    // Read each time, so that the page names the files of the build that is on disk.
    const page = await readFile(join(root, 'index.html'), 'utf8');
    const nonce = randomBytes(16).toString('base64');
    return reply
      .type('text/html; charset=utf-8')
      .header('content-security-policy', contentSecurityPolicy(nonce, origins.ofSites(request)))
      .send(page.replaceAll('CSP_NONCE', nonce));
  }

  fastify.get<{ Params: { '*': string } }>('/*', (request, reply) => {
    const path = request.params['*'];
    if (NOT_THE_APP.test(path)) return reply.callNotFound();
    void reply.headers(PLAIN_HEADERS);
    const hashed = HASHED_FILE.test(path);
    if (path === 'index.html' || !(hashed || TOP_FILE.test(path))) return sendPage(request, reply);
    return reply.header('cache-control', hashed ? 'public, max-age=31536000, immutable' : 'no-cache').sendFile(path);
  });
}
