import type { DynamicModule } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { isForGuests } from '../guests/paths.js';
import { Link } from '../link/link.js';
import { Gate, TIME_LIMITS } from '../overload/gate.js';
import { knownUserOf } from '../overload/known-user.js';
import { laneOf } from '../overload/lanes.js';
import { Positions } from '../replica/positions.js';
import { SessionCookie } from '../sessions/session-cookie.js';
import { Tokens } from '../sessions/tokens.js';
import type { SiteSettings } from '../site-settings.js';
import { Origins } from '../web/origins.js';
import { answerPreflights } from '../web/preflight.js';
import { serveApp } from '../web/serve-app.js';
import { MAX_BODY_BYTES, refuseUnreadable } from './limits.js';
import { serveOpenApi } from './openapi.js';
import { ProblemFilter } from './problem.filter.js';
import { API_PREFIX } from './problem.js';
import { leaveOtherBodiesUnread } from './unread-bodies.js';
import { ValidationPipe } from './validation.pipe.js';

export async function createServer(module: DynamicModule, settings: SiteSettings): Promise<NestFastifyApplication> {
  const problems = new ProblemFilter();
  const adapter = new FastifyAdapter({
    bodyLimit: MAX_BODY_BYTES,
    ...TIME_LIMITS,
    // No route has middleware, and its engine would run for every request.
    skipMiddie: true,
    trustProxy: settings.trustProxy ?? false,
    // The guard answers instead, with a problem.
    return503OnClosing: false,
    clientErrorHandler: refuseUnreadable,
    frameworkErrors: (error: FastifyError, _: FastifyRequest, reply: FastifyReply) => problems.send(error, reply),
  });
  const app = await NestFactory.create<NestFastifyApplication>(module, adapter, {
    abortOnError: false,
    bodyParser: false,
  });
  app.setGlobalPrefix(API_PREFIX, { exclude: ['health/ready'] });
  app.useGlobalFilters(problems);
  app.useGlobalPipes(new ValidationPipe());
  serveOpenApi(app);

  const fastify = adapter.getInstance();
  fastify.decorateRequest('caller').decorateRequest('reply');
  const parseJson = fastify.getDefaultJsonParser('error', 'error');
  fastify.removeAllContentTypeParsers();
  // Many clients send a content type with every request, even a DELETE that has no body.
  fastify.addContentTypeParser<string>('application/json', { parseAs: 'string' }, (request, body, done) => {
    if (body === '') done(null);
    else void parseJson(request, body, done);
  });
  leaveOtherBodiesUnread(fastify);

  const positions = app.get(Positions);
  const origins = app.get(Origins);
  const link = app.get(Link);
  const [tokens, cookie] = [app.get(Tokens), app.get(SessionCookie)];
  const gate = new Gate(fastify, (request) => knownUserOf(request, tokens, cookie), settings.admission);
  fastify.addHook('onSend', (request, reply, payload, done) => {
    gate.answered(request, reply, payload);
    const position = positions.current();
    // It would tell the public how busy the chain is.
    if (position && !isForGuests(request.url)) void reply.header('roomlog-position', position);
    if (link.isCutOff) void reply.header('roomlog-age', link.age);
    if (reply.statusCode >= 400 || !reply.hasHeader('cache-control')) void reply.header('cache-control', 'no-store');
    const cors = origins.corsHeaders(request);
    if (cors) void reply.headers(cors);
    done(null, payload);
  });
  const { meter } = settings;
  if (meter)
    fastify.addHook('onResponse', (request, { statusCode: status, elapsedTime }, done) => {
      const { method, routeOptions } = request;
      if (laneOf(request)) meter({ method, route: routeOptions.url ?? '', status, seconds: elapsedTime / 1000 });
      done();
    });
  answerPreflights(fastify);
  if (settings.webFolder) await serveApp(fastify, settings.webFolder, origins);
  return app;
}

/** Answers the requests in flight, then closes. */
export async function drain(app: NestFastifyApplication, patience: number): Promise<void> {
  const server = app.getHttpServer();
  // A kept-alive connection that was busy when the server closed would otherwise stay open.
  const sweep = setInterval(() => server.closeIdleConnections(), 50);
  const limit = setTimeout(() => server.closeAllConnections(), patience + 2000);
  await app.close();
  clearInterval(sweep);
  clearTimeout(limit);
}
