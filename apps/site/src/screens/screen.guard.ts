import { applyDecorators, Injectable, UseGuards, type CanActivate, type ExecutionContext } from '@nestjs/common';
import type { Screen, User } from '@roomlog/contracts';
import type { FastifyReply } from 'fastify';
import { Access, type Call } from '../access/access.js';
import { Caller } from '../access/caller.js';
import { Problem } from '../http/problem.js';
import { ScreenKeys } from './screen-keys.js';

export interface ScreenCall extends Call {
  screen: Screen;
}

export function requireKind({ screen }: ScreenCall, kind: Screen['kind']): Screen {
  if (screen.kind === kind) return screen;
  throw new Problem(403, 'forbidden', `Only a screen of the kind "${kind}" can do this.`);
}

/** A screen acts under its own id, and has no role. So whatever is worded for it passes the privacy filter empty. */
function callerOf({ id }: Screen): Caller {
  const user: User = {
    id,
    kind: 'key',
    usernameHash: id,
    roles: [],
    retired: false,
    values: { name: id },
    passwordSetIn: 0,
  };
  return new Caller(user, { id, userId: id, issuedIn: 0, expires: Infinity });
}

@Injectable()
export class ScreenGuard implements CanActivate {
  constructor(private readonly keys: ScreenKeys) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const [request, reply] = context.getArgs<[ScreenCall, FastifyReply]>();
    const screen = await this.keys.screenOf(request.headers.authorization?.replace(/^Bearer /i, '') ?? '');
    if (!screen)
      throw new Problem(401, 'not-paired', "This is no screen's token, or it has been revoked. Pair the screen.");
    Object.assign(request, { screen, reply, caller: callerOf(screen) });
    return true;
  }
}

/** For the routes that take a screen's token, and no other. */
export const ForScreens = (): MethodDecorator => applyDecorators(Access('screen'), UseGuards(ScreenGuard));
