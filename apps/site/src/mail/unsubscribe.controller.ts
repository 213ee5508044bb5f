import { applyDecorators, Controller, Get, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { Access } from '../access/access.js';
import { Gives, Sends } from '../http/openapi.js';
import { UNSUBSCRIBE_PATH } from './unsubscribe-link.js';
import { PAGE_HEADERS, pageAsHtml, type UnsubscribePage } from './unsubscribe-page.js';
import { Unsubscribing } from './unsubscribing.js';

/** Not strict, as mail programs add parameters of their own. */
const linkQuery = z.object({ token: z.string().default(''), undo: z.literal('true').optional() });
type LinkQuery = z.infer<typeof linkQuery>;

const Pages = (...statuses: number[]): MethodDecorator =>
  applyDecorators(...statuses.map((status) => Sends(status, 'text/html')));

function show(page: UnsubscribePage, reply: FastifyReply): void {
  if (page.retrySeconds) void reply.header('retry-after', page.retrySeconds);
  void reply.status(page.status).headers(PAGE_HEADERS).send(pageAsHtml(page));
}

/** One-click unsubscribe, as in RFC 8058. Scanners follow the links in a mail, so only a POST changes anything. */
@Controller(UNSUBSCRIBE_PATH)
export class UnsubscribeController {
  constructor(private readonly unsubscribing: Unsubscribing) {}

  @Get()
  @Access('public')
  @Gives("The page behind a mail's unsubscribe link. It changes nothing")
  @Pages(200, 404)
  askToStopMail(@Query({ schema: linkQuery }) { token }: LinkQuery, @Res() reply: FastifyReply): void {
    show(this.unsubscribing.ask(token), reply);
  }

  @Post()
  @Access('public')
  @Gives('Stops the mail that the link is for or, with `undo`, starts it again. It answers with a page')
  @Pages(200, 202, 404, 429, 503)
  async stopMail(@Query({ schema: linkQuery }) { token, undo }: LinkQuery, @Res() reply: FastifyReply): Promise<void> {
    show(await this.unsubscribing.switch(token, undo !== undefined), reply);
  }
}
