import { STATUS_CODES } from 'node:http';
import { Catch, HttpException, Logger, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import { DiskFullError } from '@roomlog/sqlite';
import type { FastifyError, FastifyReply } from 'fastify';
import { diskFull } from '../overload/disk-full.js';
import { WORDS_FOR_FASTIFY } from './limits.js';
import { OtherAnswer, Problem } from './problem.js';

/** Every error leaves as an RFC 9457 problem, whether Roomlog, Nest or Fastify raised it. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  readonly #logger = new Logger('HTTP');

  catch(error: unknown, host: ArgumentsHost): void {
    this.send(error, host.switchToHttp().getResponse<FastifyReply>());
  }

  send(error: unknown, reply: FastifyReply): void {
    const { status, headers, body } = error instanceof OtherAnswer ? error : this.#explain(error);
    void reply.status(status).headers(headers).send(body);
  }

  #explain(error: unknown): Problem {
    if (error instanceof DiskFullError) return diskFull();
    const status = error instanceof HttpException ? error.getStatus() : (error as { statusCode?: number }).statusCode;
    if (status !== undefined && status < 500) {
      const code = status === 400 ? 'invalid-request' : (STATUS_CODES[status] ?? '').toLowerCase().replaceAll(' ', '-');
      const { message, cause = error } = error as Error;
      return new Problem(status, code, WORDS_FOR_FASTIFY[(cause as FastifyError).code] ?? message);
    }
    this.#logger.error(error instanceof Error ? error.stack : String(error));
    return new Problem(500, 'internal-error', "Something failed at this site. The cause is in the site's log.");
  }
}
