import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { KEY_PREFIX } from '../api-keys/api-keys.js';
import { Readiness } from '../health/readiness.js';
import { Problem } from '../http/problem.js';
import { Positions } from '../replica/positions.js';
import { SessionCookie } from '../sessions/session-cookie.js';
import { Tokens } from '../sessions/tokens.js';
import { ACCESS, headerOf, type AccessRule, type Call } from './access.js';
import type { Session } from './caller.js';

function notValid(token: string): Problem {
  const detail = token.startsWith(KEY_PREFIX)
    ? 'This API key is not valid, has expired or has been revoked.'
    : 'This token is not valid, or no longer. Sign in again.';
  return new Problem(401, 'not-signed-in', detail);
}

@Injectable()
export class AccessGuard implements CanActivate {
  readonly #rules = new Map<unknown, AccessRule | undefined>();

  constructor(
    private readonly readiness: Readiness,
    private readonly positions: Positions,
    private readonly tokens: Tokens,
    private readonly cookie: SessionCookie,
  ) {}

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    const rule = this.#ruleOf(context);
    this.readiness.requireOpen();
    // Screens have a guard of their own.
    if (rule === 'public' || rule === 'screen') return true;

    const [request, reply] = context.getArgs<[Call, FastifyReply]>();
    const token = this.#tokenOf(request);
    if (!token) {
      throw new Problem(401, 'not-signed-in', 'Sign in, and send the token as "Authorization: Bearer TOKEN".');
    }
    const admit = (session: Session | undefined): boolean => {
      const caller = session && this.tokens.callerOf(session);
      if (!caller) throw notValid(token);
      if (rule !== 'signed-in') caller.requireSomewhere(rule);
      request.caller = caller;
      request.reply = reply;
      return true;
    };
    const position = headerOf(request, 'roomlog-position');
    const known = this.tokens.known(token);
    return known && !position ? admit(known) : this.#catchUp(known ?? this.tokens.verify(token), position).then(admit);
  }

  #tokenOf(request: Call): string | undefined {
    const { authorization } = request.headers;
    if (authorization === undefined) return this.cookie.tokenOf(request);
    return /^Bearer /i.test(authorization) ? authorization.slice('Bearer '.length) : undefined;
  }

  /** Comes before the session is checked, so that a position which covers its revocation refuses it. */
  async #catchUp(verifying: Session | Promise<Session | undefined>, position?: string): Promise<Session | undefined> {
    const session = await verifying;
    if (position) await this.positions.reach(this.positions.parse(position, 'Roomlog-Position'));
    return session;
  }

  #ruleOf(context: ExecutionContext): AccessRule {
    const handler = context.getHandler();
    let rule = this.#rules.get(handler);
    if (!rule) this.#rules.set(handler, (rule = Reflect.getMetadata(ACCESS, handler) as AccessRule | undefined));
    if (!rule) throw new Error(`${context.getClass().name}.${handler.name} declares no access`);
    return rule;
  }
}
