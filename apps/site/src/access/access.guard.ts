import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { Readiness } from '../health/readiness.js';
import { Problem } from '../http/problem.js';
import { Positions } from '../replica/positions.js';
import { Tokens } from '../sessions/tokens.js';
import { ACCESS, headerOf, type AccessRule, type GuardedRequest } from './access.js';

@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly readiness: Readiness,
    private readonly positions: Positions,
    private readonly tokens: Tokens,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const rule = Reflect.getMetadata(ACCESS, context.getHandler()) as AccessRule | undefined;
    if (!rule) throw new Error(`${context.getClass().name}.${context.getHandler().name} declares no access`);
    this.readiness.requireOpen();
    if (rule === 'public') return true;

    const request = context.getArgByIndex<GuardedRequest>(0);
    const authorization = request.headers.authorization ?? '';
    if (!/^Bearer /i.test(authorization)) {
      throw new Problem(401, 'not-signed-in', 'Sign in, and send the token as "Authorization: Bearer TOKEN".');
    }
    const token = authorization.slice('Bearer '.length);
    const session = this.tokens.known(token) ?? (await this.tokens.verify(token));
    // Before the session is checked, so that a position which covers its revocation refuses it.
    const position = headerOf(request, 'roomlog-position');
    if (position) await this.positions.reach(this.positions.parse(position, 'Roomlog-Position'));

    request.caller = session && this.tokens.callerOf(session);
    if (!request.caller)
      throw new Problem(401, 'not-signed-in', 'This token is not valid, or no longer. Sign in again.');
    if (rule !== 'signed-in') request.caller.requireSomewhere(rule);
    return true;
  }
}
