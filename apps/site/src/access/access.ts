import { applyDecorators, createParamDecorator, SetMetadata } from '@nestjs/common';
import { ApiBearerAuth } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Caller, Permission } from './caller.js';

export const ACCESS = Symbol('access');

/** A permission must be held at some hotel. The route then checks it for the hotel in question. */
export type AccessRule = 'public' | 'signed-in' | Permission;

/** Every route declares one. The guard refuses a route that does not. */
export function Access(rule: AccessRule): MethodDecorator {
  return applyDecorators(SetMetadata(ACCESS, rule), ...(rule === 'public' ? [] : [ApiBearerAuth()]));
}

/** A request from a signed-in user. */
export interface Call {
  readonly caller: Caller;
  readonly request: FastifyRequest;
  readonly reply: FastifyReply;
}

export type GuardedRequest = FastifyRequest & { call?: Call };

/** The guard has set it, on every route that is not public. */
export const TheCall = createParamDecorator((_: unknown, context) => context.getArgByIndex<GuardedRequest>(0).call);

export function headerOf(request: FastifyRequest, name: string): string | undefined {
  return request.headers[name]?.toString();
}
