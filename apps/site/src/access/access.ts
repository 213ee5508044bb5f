import { applyDecorators, Req, SetMetadata } from '@nestjs/common';
import { ApiBearerAuth } from '@nestjs/swagger';
import type { Permission } from '@roomlog/contracts';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Caller } from './caller.js';

export const ACCESS = Symbol('access');

/** A permission must be held at some hotel. The route then checks it for the hotel in question. */
export type AccessRule = 'public' | 'screen' | 'signed-in' | Permission;

/** Every route declares one. The guard refuses a route that does not. */
export function Access(rule: AccessRule): MethodDecorator {
  return applyDecorators(SetMetadata(ACCESS, rule), ...(rule === 'public' ? [] : [ApiBearerAuth()]));
}

/** A request from a signed-in user. The guard adds these fields, on every route that is not public. */
export interface Call extends FastifyRequest {
  caller: Caller;
  reply: FastifyReply;
}

export const TheCall = Req;

export function headerOf(request: FastifyRequest, name: string): string | undefined {
  return request.headers[name]?.toString();
}
