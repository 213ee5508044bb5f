import { Logger } from '@nestjs/common';
import { fastify, type FastifyInstance, type FastifyReply, type FastifyRequest } from 'fastify';
import type { Feed } from './feed.js';
import { outOfTouch, Refusal } from './refusal.js';
import type { Streams } from './streams.js';
import { API, type Upstream } from './upstream.js';

const MAX_BODY_BYTES = 16 * 1024;
const PASSED_BACK = ['content-type', 'cache-control', 'retry-after', 'www-authenticate'];

/** The routes that make a relay look like a site, to a screen or to another relay. */
export function createServer(upstream: Upstream, feed: Feed, streams: Streams): FastifyInstance {
  const server = fastify({
    bodyLimit: MAX_BODY_BYTES,
    requestTimeout: 30_000,
    forceCloseConnections: true,
    exposeHeadRoutes: false,
  });
  // The site judges the body.
  server.removeAllContentTypeParsers();
  server.addContentTypeParser('*', { parseAs: 'buffer' }, (_, body, done) => done(null, body));
  server.setErrorHandler((error, _, reply) => refusalFor(error).sendTo(reply.hijack().raw));
  server.setNotFoundHandler(() => {
    throw new Refusal(404, 'not-found', 'A relay has only the stream, and signing in. Ask a site for the rest.');
  });

  const passUp = (method: 'GET' | 'POST', path: string): void => {
    const handler = async (request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> => {
      const { authorization, 'content-type': type, 'x-forwarded-for': earlier = [] } = request.headers;
      // A site that trusts the relay then slows one screen's guessing, and not everyone behind it.
      const headers = {
        authorization,
        'content-type': type,
        'x-forwarded-for': [earlier, request.ip].flat().join(', '),
      };
      const answer = await upstream.askAny({ method, path, headers, body: request.body as Buffer | undefined });
      for (const name of PASSED_BACK) if (answer.headers[name]) void reply.header(name, answer.headers[name]);
      return reply.status(answer.status).send(answer.text);
    };
    server.route({ method, url: API + path, handler });
  };
  passUp('POST', '/sessions');
  passUp('GET', '/sessions/current');

  server.get(`${API}/stream`, (request, reply) => {
    const { raw: response } = reply.hijack();
    streams.serve(request, response).catch((error: unknown) => {
      const refusal = refusalFor(error);
      if (response.headersSent) response.end();
      else refusal.sendTo(response);
    });
  });
  server.get('/health/ready', () => {
    if (!feed.inTouch) throw outOfTouch();
    return { status: 'ready' };
  });
  return server;
}

function refusalFor(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const { statusCode = 500, message, stack } = error as Error & { statusCode?: number };
  if (statusCode < 500) return new Refusal(statusCode, 'invalid-request', message);
  new Logger('Relay').error(stack);
  return new Refusal(500, 'internal-error', "Something failed at this relay. The cause is in the relay's log.");
}
