import { Injectable } from '@nestjs/common';
import { sessionView, type SessionView, type User } from '@roomlog/contracts';
import { ApiHeader } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Replica } from '../replica/replica.js';
import { SessionCookie } from './session-cookie.js';
import { Tokens } from './tokens.js';

export type NewSession = Omit<SessionView, 'token'>;
export const newSession = sessionView.partial({ token: true });

export const ForBrowsers = (): MethodDecorator =>
  ApiHeader({ name: 'Roomlog-Client', required: false, description: 'With `web`, `token` comes as a cookie instead.' });

/** Where every way of signing in ends. */
@Injectable()
export class Sessions {
  constructor(
    private readonly replica: Replica,
    private readonly tokens: Tokens,
    private readonly cookie: SessionCookie,
  ) {}

  /**
   * The body of the answer, for a user who has proved who they are.
   * @param issuedIn the directory decision at which that proof held. Other sites wait for it, and a later password voids it.
   */
  async start(user: User, issuedIn: number, reply: FastifyReply): Promise<NewSession> {
    return this.cookie.handOver(await this.tokens.issue(user, issuedIn), reply);
  }

  /** The directory decision that this site has reached. */
  get reached(): number {
    return this.replica.numbers[this.replica.directoryPartition] ?? 0;
  }
}
