import type { FastifyInstance } from 'fastify';
import { API_PREFIX } from '../http/problem.js';

const ALLOWED = {
  'access-control-allow-methods': 'GET, POST, PUT, PATCH, DELETE',
  'access-control-allow-headers':
    'Authorization, Content-Type, Idempotency-Key, If-Match, Last-Event-ID, Roomlog-Client, Roomlog-Position',
  'access-control-max-age': '7200',
};

/** The answer allows nothing by itself: it names an origin, as every answer does, only if that is a site's. */
export function answerPreflights(fastify: FastifyInstance): void {
  fastify.options(`/${API_PREFIX}/*`, (_, reply) => reply.status(204).headers(ALLOWED).send());
}
